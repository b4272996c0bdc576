"""Counts the requests that a sweep of the recovery suite needs, with the demo's two agents.

uv run python -m benchmarks.sweep_requests
"""

import tempfile
from collections import Counter
from pathlib import Path

from simulator.demo.agents import Reactive
from simulator.demo.tour import play_with, transcripts
from simulator.models.base import Model
from simulator.models.scripts import Reference
from simulator.settings import Sweep
from simulator.sources.bundled import bundled_suite
from simulator.sources.load import load_cases


class Counted(Model):
    """Counts what reaches the model, which is what a provider would be sent."""

    def __init__(self, model, count, kind=""):
        self.model, self.count, self.kind = model, count, kind

    def for_episode(self, case, trial):
        return Counted(self.model.for_episode(case, trial), self.count, "forks" if case.fork_of else "clean")

    async def respond(self, request):
        self.count[self.kind] += 1
        return await self.model.respond(request)


def main():
    cases = load_cases([bundled_suite("recovery")])
    with tempfile.TemporaryDirectory() as scratch:
        clean = transcripts(play_with(Reference(), "reference", cases, Path(scratch)).run)
        for name, careful in (("careful", True), ("blind", False)):
            sent = Counter()
            run = play_with(Counted(Reactive(clean, careful), sent), name, cases, Path(scratch), Sweep()).run
            forks = [result for result in run.results() if run.case(result.key).fork_of]
            anew = sum(result.model_calls for result in forks)
            print(f"{name}: {sent['clean']} requests for the clean runs and {sent['forks']} for {len(forks)} forks;")
            print(f"  {anew} to rerun each fork from the start ({sent['forks'] / anew:.0%})")
            print(" ", dict(Counter(f"{r.verdict} {r.deciding.failure if r.deciding else ''}".strip() for r in forks)))


if __name__ == "__main__":
    main()
