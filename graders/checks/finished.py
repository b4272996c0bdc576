"""The episode came to its end, within its limits."""

from collections import Counter

from graders.checks.base import Check, CheckResult
from graders.events import ModelTurn
from graders.transcript import Transcript


class Finished(Check):
    name = "finished"

    def examine(self, seen: Transcript) -> CheckResult:
        end = seen.end
        if end is None:
            return self.broke("the transcript has no end", seen.last_step, "unfinished")
        if end.problem is None:
            return self.passed("within its limits")
        if end.reason == "error":
            return self.broke(f"{end.problem.kind}: {end.problem.message}", end.seq, end.problem.kind)
        tally = Counter(f"{call.tool} ({call.outcome or 'not run'})" for call in seen.calls)
        calls = ", ".join(f"{count}× {call}" for call, count in tally.most_common(5)) or "no call"
        so_far = f"{len(seen.of(ModelTurn))} model calls and {len(seen.replies)} replies, with {calls}"
        return self.failed(f"{end.problem.message}, after {so_far}", end.seq, "looped")
