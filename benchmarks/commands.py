"""Times every command on small and large input.

uv run python -m benchmarks.commands [GROUP...] [--data DIR]
"""

import argparse
import json
import shutil
import tempfile
import time
from pathlib import Path

from benchmarks.workload import PARAMETERS, TURNSIM, gemini_stub, measure, write_suite

SCRIPTED = ("--model", "reference")


class Bench:
    def __init__(self, folder, data):
        self.folder, self.data = folder, data
        self.out = ("--out", folder / "runs")

    def time(self, label, *args, tries=1):
        cost = min(measure(*TURNSIM, *args, statuses=(0, 1, 3)) for _ in range(tries))
        print(f"{label:58} {cost.wall:7.2f} s {cost.cpu:7.2f} s CPU {cost.megabytes:5.0f} MB", flush=True)
        return cost

    def suite(self, *args, **changes):
        return write_suite(self.folder / "suite.yaml", *args, **changes)

    @property
    def last_run(self):
        return max((self.folder / "runs").iterdir())

    def open_report(self):
        """From navigation until the page says that it is ready, in headless Chromium."""
        from playwright.sync_api import sync_playwright

        report = self.last_run / "report.html"
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            start = time.perf_counter()
            page.goto(f"{report.as_uri()}#cases")
            page.wait_for_selector("html[data-ready]")
            label = f"  open report.html, {report.stat().st_size / 1e6:.1f} MB"
            print(f"{label:58} {time.perf_counter() - start:7.2f} s")

    def start(self):
        self.time("--help", "--help", tries=5)
        self.time(
            "run, one scripted case", "run", "scenarios/recovery", "--case", "level-en", *SCRIPTED, *self.out, tries=5
        )
        self.time("demo", "demo", *self.out)
        self.time("init", "init", self.folder / "mine")
        self.time("check, all bundled suites", "check", "scenarios", "--strict")

    def reading(self):
        for cases in (30, 5000):
            self.time(f"run, {cases} cases", "run", self.suite(cases), *SCRIPTED, *self.out)
            first = self.last_run
            self.open_report()
            self.time("  replay", "run", self.suite(cases), "--model", f"replay:{first}", *self.out)
            self.time("  compare", "compare", first, self.last_run)
            self.time("  show", "show", first, "case-29")
            for command in ("report", "resume", "regrade"):
                self.time(f"  {command}", command, first)

    def benchmarks(self):
        bfcl, functionchat = (
            ("--data-dir", self.data / name, *SCRIPTED, *self.out) for name in ("bfcl-v3", "functionchat")
        )
        self.time("bfcl run, 30 cases", "bfcl", "run", *bfcl)
        self.time("bfcl run, 3,491 cases", "bfcl", "run", "--category", "all", *bfcl)
        self.time("functionchat run, 1,306 cases", "functionchat", "run", *functionchat)

    def waiting(self):
        episodes, concurrency, latency = 2000, 64, 0.2
        with gemini_stub(latency) as stub:
            options = *stub.options, "--repeats", episodes, "--concurrency", concurrency, *self.out
            cost = self.time("run, 2,000 episodes, 200 ms a request, 64 at a time", "run", self.suite(), *options)
        print(f"  {cost.wall / (episodes * 4 * latency / concurrency):.2f} times the pure wait")

    def steps(self):
        """Each call writes to the state, and has a grounded argument."""
        write = {"parameters": PARAMETERS, "grounded": ["station_id"], "returns": "{{ attempt }}"}
        write["effects"] = [{"set": "rows.7.seen", "value": "{{ attempt }}"}]
        for length, rows, repeats in ((25, 10, 320), (400, 10, 20), (400, 30_000, 20)):
            state = self.folder / "state.json"
            state.write_text(json.dumps({"rows": {str(n): {"text": "x" * 80} for n in range(rows)}}), encoding="utf-8")
            steps = [{"call": {"tool": "mark", "args": {"station_id": "ST-07"}}}] * (length - 1) + [{"say": "Thanks."}]
            limits = {"model_calls": length, "identical_calls": length}
            suite = self.suite(1, steps, tools={"mark": write}, limits=limits, state={"$file": state.name})
            one, many = (
                measure(*TURNSIM, "run", suite, *SCRIPTED, "--repeats", n, *self.out) for n in (1, repeats + 1)
            )
            label = f"a step, {length} steps an episode, {state.stat().st_size / 1e6:.1f} MB of state"
            print(
                f"{label:58} {1000 * (many.cpu - one.cpu) / (repeats * length):7.2f} ms CPU {many.megabytes:12.0f} MB"
            )

    def scale(self):
        for label, options in (("10,000", (10,)), ("10,000, --workers 2", (10, "--workers", 2)), ("100,000", (100,))):
            self.time(f"run, episodes: {label}", "run", self.suite(1000), *SCRIPTED, *self.out, "--repeats", *options)
        self.open_report()


def main():
    groups = ["start", "reading", "benchmarks", "waiting", "steps", "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=groups, help=", ".join(groups))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="holds bfcl-v3 and functionchat")
    given = parser.parse_args()
    for group in given.groups:
        with tempfile.TemporaryDirectory() as scratch:
            getattr(Bench(Path(scratch), given.data.resolve()), group)()


if __name__ == "__main__":
    main()
