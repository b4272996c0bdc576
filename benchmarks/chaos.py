"""Runs 2,000 episodes against a loopback server that misbehaves on one request in five.

uv run python -m benchmarks.chaos
"""

import json
import os
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.workload import TURNSIM, measure
from simulator.runs.folder import Run
from tests.runs import chaos

EPISODES = 2000

with tempfile.TemporaryDirectory() as scratch, chaos.server(0.2) as stub:
    suite, out = Path(scratch, "suite.yaml"), Path(scratch, "runs")
    suite.write_text(json.dumps(chaos.suite(EPISODES)), encoding="utf-8")
    os.environ.update(stub.env)
    options = *stub.options, "--concurrency", 64, "--timeout", 2, "--out", out
    cost = measure(*TURNSIM, "run", suite, *options, statuses=(3,))
    run = Run(next(out.iterdir()))
    chaos.audit(run, stub, EPISODES)
    print(f"{stub.count} requests in {cost.wall:.0f} s: {dict(Counter(result.verdict for result in run.recorded()))}")
