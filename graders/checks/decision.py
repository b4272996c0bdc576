"""What the public benchmarks' checks share: one response must hold exactly the calls that are due."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fake_tools.values import Json
from graders.checks.base import Check, CheckResult
from graders.checks.patterns import CallPattern
from graders.checks.routing import described, explain_missing
from graders.transcript import CallMade, Transcript


class Due(NamedTuple):
    tool: str
    args: dict[str, Json]  # a matcher, for reports to show
    faults: Callable[[dict[str, Json]], list[str]]  # what is wrong with a call's arguments


def wrong_calls(check: Check, due: Sequence[Due], seen: Transcript) -> CheckResult | None:
    """The failure, if there is one. Calls are read as they were written, whatever the schema made of them.

    Each due call takes the first that fits it, as BFCL's checker does, even where another pairing would serve all.
    """
    spare, missing = list(seen.calls), []
    for wanted in due:
        if match := next((call for call in spare if call.tool == wanted.tool and not wanted.faults(call.args)), None):
            spare.remove(match)
        else:
            missing.append(wanted)
    if missing:
        tried = {call.tool for call in spare}
        return _explain(check, next((one for one in missing if one.tool in tried), missing[0]), spare, seen)
    if spare:
        call = spare[0]
        detail = f"a call beyond the {len(due)} expected: {call}" if due else f"expected words and no call, got {call}"
        return check.failed(detail, call.seq, "extra_call", actual=described(call.tool, seen, call.args))
    return None


def _explain(check: Check, wanted: Due, spare: list[CallMade], seen: Transcript) -> CheckResult:
    near = [call for call in spare if call.tool == wanted.tool]
    if not near:
        return explain_missing(check, CallPattern.model_construct(tool=wanted.tool, args=wanted.args), spare, seen)
    call = min(near, key=lambda call: len(wanted.faults(call.args)))
    unexpected = {name: {"$absent": True} for name in call.args if name not in wanted.args}
    return check.failed(
        f"{call.tool} was called with wrong arguments: {'; '.join(wanted.faults(call.args)[:3])}",
        call.seq,
        "wrong_arguments",
        expected=described(wanted.tool, seen, wanted.args | unexpected),
        actual=described(call.tool, seen, call.args),
    )
