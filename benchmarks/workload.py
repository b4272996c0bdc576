"""The episode that every timing uses: one user message, three tool calls and an answer, with five tools declared."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
TURNSIM = [sys.executable, "-m", "simulator"]
QUESTION = "How crowded is station ST-07, and when is the next train?"
INSTRUCTIONS = "You help riders of a metro."
TOOLS = {
    "get_level": ("Read how crowded a station is.", {"percent_full": 68}),
    "get_next_train": ("Read when the next train leaves a station.", {"minutes": 4}),
    "get_notices": ("Read the notices for a station.", {"notices": ["Exit 2 is closed."]}),
    "get_forecast": ("Predict crowding at a station.", {"percent_full": 55}),
    "get_facilities": ("List a station's facilities.", {"lifts": 2}),
}
PARAMETERS = {"type": "object", "properties": {"station_id": {"type": "string"}}, "required": ["station_id"]}
CALLS = [{"tool": name, "args": {"station_id": "ST-07"}} for name in list(TOOLS)[:3]]
ANSWER = "ST-07 is 68% full, and the next train leaves in 4 minutes."
STEPS = [*({"call": call} for call in CALLS), {"say": ANSWER}]


def write_suite(path, cases=1, steps=STEPS, **changes):
    """Each case is written out in full, so reading and checking it counts in the cost of its episode."""
    tools = {
        name: {"description": text, "parameters": PARAMETERS, "returns": value} for name, (text, value) in TOOLS.items()
    }
    case = {"user": QUESTION, "expect": [{"calls": [step["call"] for step in steps[:-1]]}], "reference": steps}
    suite = {"instructions": INSTRUCTIONS, "tools": tools | changes.pop("tools", {}), **changes}
    suite["cases"] = [{"id": f"case-{number}", **case} for number in range(cases)]
    path.write_text(json.dumps(suite), encoding="utf-8")
    return path


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(*command, statuses=(0,)):
    """Of a whole process. This needs a Unix: the product does not."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(list(map(str, command)), cwd=ROOT, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


@contextmanager
def gemini_stub(latency=0.0):
    """The tests' stub, in this process, whose CPU is not counted. Lenient, as the stock client breaks its rules."""
    from tests.stubs import GeminiStub, play

    class Lenient(GeminiStub):
        def read(self, asked):
            asked.step = sum(content["role"] == "model" for content in json.loads(asked.body)["contents"])

    with Lenient(answer=play(STEPS), latency=latency, keep=False) as stub:
        os.environ.update(stub.env)
        yield stub
