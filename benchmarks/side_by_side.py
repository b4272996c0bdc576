"""CPU an episode, turnsim beside the fastest peer: (CPU of N - CPU of 1) / (N - 1), for the whole process.

uv run --group peers python -m benchmarks.side_by_side
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.workload import TURNSIM, gemini_stub, measure, write_suite


def contestants(folder, stub):
    model = stub.options if stub else ["--model", "reference"]

    def turnsim(cases, repeats):
        suite = write_suite(folder / "suite.yaml", cases)
        return [*TURNSIM, "run", suite, *model, "--repeats", repeats, "--concurrency", 64, "--out", folder]

    return {
        "create_agent + agentevals": lambda n: [
            *(sys.executable, "-m", "benchmarks.peer_langchain", n, tempfile.mkdtemp(dir=folder)),
            *([stub.url] if stub else []),
        ],
        "turnsim, one case repeated": lambda n: turnsim(1, n),
        "turnsim, every case in YAML": lambda n: turnsim(n, 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, gemini_stub() as stub:
        for column, server in (("scripted model", None), ("Gemini wire, loopback", stub)):
            commands = contestants(Path(scratch), server)
            costs = {name: [] for name in commands}
            for _ in range(given.rounds):  # in turn, so that a busy moment does not fall on one of them
                for name, command in commands.items():
                    one, many = (measure(*command(n)).cpu for n in (1, given.episodes))
                    costs[name].append(1000 * (many - one) / (given.episodes - 1))
            peer = statistics.median(next(iter(costs.values())))
            print(f"{column}: ms of CPU an episode, median (range), and share of the peer's")
            for name, values in costs.items():
                cost = statistics.median(values)
                print(f"  {name:30} {cost:6.2f} ({min(values):.2f}-{max(values):.2f}) {cost / peer:5.0%}", flush=True)


if __name__ == "__main__":
    main()
