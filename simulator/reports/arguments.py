"""An expected call beside the one that was made, argument by argument."""

from typing import NamedTuple

from fake_tools.matchers import mismatches
from fake_tools.values import as_json
from graders.checks.base import CheckResult


class ArgumentRow(NamedTuple):
    name: str
    expected: str | None  # None where the check does not say
    actual: str | None  # None where it was not passed
    differs: bool


def argument_rows(check: CheckResult) -> list[ArgumentRow]:
    """Expected arguments are matchers, so only the matcher can tell which of them differ."""
    calls = [call if isinstance(call, dict) else {} for call in (check.expected, check.actual)]
    wanted, given = (call["args"] if isinstance(call.get("args"), dict) else {} for call in calls)
    comparable = all(calls) and calls[0].get("args") is not None and check.failure != "wrong_tool"
    wrong = {miss.path[:1] for miss in mismatches(wanted, given)} if comparable else set()
    return [
        ArgumentRow(
            name,
            as_json(wanted[name]) if name in wanted else None,
            as_json(given[name]) if name in given else None,
            (name,) in wrong or () in wrong,
        )
        for name in wanted | given
    ]
