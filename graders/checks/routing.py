"""Says why an expected call is missing: not called, another tool called, or the right tool with wrong arguments."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fake_tools.matchers import mismatches
from fake_tools.values import Json, as_text, shorten
from graders.checks.base import Check, CheckResult
from graders.checks.patterns import CallPattern, spell
from graders.transcript import CallMade, Transcript

if TYPE_CHECKING:
    from graders.case import Case


def described(tool: Json, seen: Transcript, args: Json) -> dict[str, Json]:
    """A call for a report to set beside another."""
    contract = seen.case.world.tools.get(tool) if isinstance(tool, str) else None
    return {"tool": tool, "args": args, "description": contract.description if contract else ""}


def _has_its_place(call: CallMade, missing: CallPattern, case: "Case") -> bool:
    """A step that the case itself takes or asks for was not made in place of the missing one."""
    taken = [other.tool for step in case.reference or () for other in step.all_calls]
    asked = (pattern for outer in case.expect for _, check in outer.nested() for pattern in check.wanted())
    return (call.tool in taken and missing.tool in taken) or any(pattern.fits(call) for pattern in asked)


def explain_missing(check: Check, pattern: CallPattern, spare: Sequence[CallMade], seen: Transcript) -> CheckResult:
    """`spare` are the calls that were made and that no other pattern accounts for."""
    if not pattern.is_call:
        return check.failed(f"expected {pattern}, and there was none", seen.last_step, "wrong_handoff")
    expected = described(pattern.tool, seen, pattern.args)

    def faults(call: CallMade) -> list[str]:
        wrong = [] if pattern.args is None else [str(miss) for miss in mismatches(pattern.args, call.args)]
        return wrong or ([as_text(call.result.result["error"])] if call.result and call.outcome == "invalid" else [])

    if near := [call for call in spare if pattern.is_for(call)]:
        call = min(near, key=lambda call: len(faults(call)))
        offered = call.tool in seen.case.offered_to(call.agent)
        if offered and (wrong := faults(call)):
            failure, detail = "wrong_arguments", f"{call.tool} was called with wrong arguments: {'; '.join(wrong[:3])}"
        elif not offered or (pattern.agent and not pattern.model_copy(update={"outcome": None}).fits(call)):
            failure, detail = "wrong_agent", f"expected {pattern}, got {spell(call)} by {call.agent}"
        else:
            failure, detail = "wrong_outcome", f"expected {pattern}, got outcome {call.outcome}"
    elif strays := [call for call in spare if not _has_its_place(call, pattern, seen.case)]:
        call, failure = strays[0], "wrong_tool"
        detail = f"another tool was called: expected {pattern}, got {spell(call)}"
    else:
        reply = f'; the agent said "{shorten(seen.replies[-1].text, 120)}"' if seen.replies else ""
        return check.failed(f"not called: expected {pattern}{reply}", seen.last_step, "not_called", expected=expected)
    return check.failed(detail, call.seq, failure, expected=expected, actual=described(call.tool, seen, call.args))
