"""An expected call beside the one that was made, argument by argument."""

from typing import NamedTuple

from fake_tools.matchers import mismatches
from fake_tools.values import Json, as_json
from graders.checks.base import CheckResult


class ArgumentRow(NamedTuple):
    name: str
    expected: str | None  # None where the check does not say
    actual: str | None  # None where it was not passed
    differs: bool


def _mapping(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def argument_rows(check: CheckResult) -> list[ArgumentRow]:
    """Expected arguments are matchers, so only the matcher can tell which of them differ."""
    calls = _mapping(check.expected), _mapping(check.actual)
    wanted, given = (_mapping(call.get("args")) for call in calls)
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
