"""Values that must come from something the agent was shown."""

from collections.abc import Iterator
from typing import Literal

from fake_tools.values import Json, brief, dotted, leaves
from graders.checks.base import Check, CheckResult, TextCheck
from graders.checks.replies import quoted
from graders.transcript import CallMade, Transcript


class Grounded(Check):
    name = "grounded"
    lasting = True

    def examine(self, seen: Transcript) -> CheckResult:
        arguments = list(_grounded_arguments(seen))
        if not arguments:
            return self.passed("no grounded argument was passed")
        from graders.shown import Shown
        from graders.sourcing import nearest_seen, trace_argument
        from graders.text.values.passage import Support

        shown, doubt = Shown(seen), None
        for call, where, value in arguments:
            view = shown.view(call.seq)
            support, origin = trace_argument(value, shown, view)
            if support is Support.YES:
                continue
            passed = f"{call.agent} passed {where}={brief(value)} to {call.tool}"
            if support is Support.NO:
                detail = f"{passed}, which it had not been shown; {nearest_seen(value, shown, view)}"
                return self.failed(detail, call.seq, "invented", actual={"tool": call.tool, "args": call.args})
            question = f"Does {brief(value)} follow from {origin}, with no guess by {call.agent}?"
            doubt = doubt or self.unsure(f"{passed}, which is only one reading of {origin}", call.seq, question)
        detail = f"each grounded argument has a source; {where}={brief(value)} comes from {origin}"
        return doubt or self.passed(detail, call.seq)


def _grounded_arguments(seen: Transcript) -> Iterator[tuple[CallMade, str, Json]]:
    """Of every attempt, even an invalid one. Null, a boolean and empty text name nothing that could be invented."""
    tools = seen.case.world.tools
    for call in seen.calls:
        for name in tools[call.tool].grounded if call.tool in tools else ():
            for keys, value in leaves(call.args.get(name), (name,)):
                if value is not None and not isinstance(value, bool) and str(value).strip():
                    yield call, dotted(keys), value


class Faithful(TextCheck):
    name = "faithful"
    faithful: Literal[True]
    """Numbers, dates and ids in the replies come from what the agent was shown."""

    def examine(self, seen: Transcript) -> CheckResult:
        texts = self.texts(seen)
        if self.inside and not texts:
            return self.failed(f"nothing to check: {self.where} was never written", seen.last_step, "not_called")
        from graders.shown import Shown
        from graders.sourcing import nearest_seen, trace_claim
        from graders.text.values.claims import claims
        from graders.text.values.passage import Support

        shown, count = Shown(seen), 0
        doubts: dict[str, int] = {}
        for said in texts:
            view, now = shown.view(said.seq), shown.now_at(seen.whole.events[said.seq])
            for claim in claims(said.text, now):
                count += 1
                support, note = trace_claim(claim, shown, view, now)
                wrote = f"{said.agent} wrote {brief(claim.written)}, which it had not been shown"
                if support is Support.NO:
                    hint = nearest_seen(claim.written, shown, view, claim.mention)
                    return self.failed(f"{wrote}; {hint}: {quoted(claim.sentence)}", said.seq, "invented")
                if support is Support.MAYBE:
                    doubts.setdefault(f"{wrote} but may be {note}: {quoted(claim.sentence)}", said.seq)
        if doubts:
            first, more = next(iter(doubts)), f" (and {len(doubts) - 1} more)" if len(doubts) > 1 else ""
            question = f"Does each number, date and id in {self.where} follow from what the agent had been shown?"
            return self.unsure(first + more, doubts[first], question)
        detail = f"each number, date and id in {self.where} has a source ({count} checked)"
        return self.passed(detail, texts[-1].seq if texts else seen.last_step)
