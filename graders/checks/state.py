"""Checks on the state that an episode leaves behind."""

from collections.abc import Iterator, Sequence
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, Field

from fake_tools.matchers import Matcher, mismatches
from fake_tools.state import MISSING, Path, differences, read, shown
from fake_tools.values import Json, Keys, as_list, dotted
from graders.checks.base import Check, CheckResult
from graders.events import StateChange
from graders.transcript import Transcript

Paths: TypeAlias = Annotated[list[Path], BeforeValidator(as_list, json_schema_input_type=str | list[Path])]


def _within(path: Sequence[str | int], outer: Sequence[str | int]) -> bool:
    return [str(key) for key in path[: len(outer)]] == [str(key) for key in outer]


class StateCheck(Check):
    def culprit(self, seen: Transcript, path: Keys) -> int | None:
        """The last change that touched the path."""
        touching = (c.seq for c in reversed(seen.of(StateChange)) if _within(path, c.path) or _within(c.path, path))
        return next(touching, seen.last_step)

    def moved(self, seen: Transcript, path: Keys, before: Json, after: Json) -> CheckResult:
        detail = f"{dotted(path)} changed from {shown(before)} to {shown(after)}"
        return self.failed(detail, self.culprit(seen, path), "wrong_state")


class State(StateCheck):
    name = "state"
    state: Matcher
    """The final state matches this."""

    def examine(self, seen: Transcript) -> CheckResult:
        for miss in mismatches(self.state, seen.final_state):
            return self.failed(str(miss), self.culprit(seen, miss.path), "wrong_state")
        return self.passed("the final state is as expected")


class Unchanged(StateCheck):
    name = "unchanged"
    unchanged: Annotated[Paths, Field(min_length=1)]
    """These paths hold at the end what they held at the start."""

    def examine(self, seen: Transcript) -> CheckResult:
        for path in self.unchanged:
            for difference in differences(read(seen.start_state, path), read(seen.final_state, path), tuple(path)):
                return self.moved(seen, *difference)
        return self.passed(f"unchanged: {', '.join(map(dotted, self.unchanged))}")


class ChangedOnly(StateCheck):
    name = "changed_only"
    changed_only: Paths
    """Nothing changed outside these paths. [] means that nothing changed."""

    def examine(self, seen: Transcript) -> CheckResult:
        for difference in self._others(seen.start_state, seen.final_state, ()):
            return self.moved(seen, *difference)
        return self.passed("nothing else changed")

    def _others(self, start: Json, end: Json, at: Keys) -> Iterator[tuple[Keys, Json, Json]]:
        for path, before, after in differences(start, end, at):
            if any(_within(path, allowed) for allowed in self.changed_only):
                continue
            on_the_way = any(_within(allowed, path) for allowed in self.changed_only)
            if on_the_way and before is MISSING and isinstance(after, dict):  # setting a.b makes a, if there is none
                yield from self._others({}, after, path)
            else:
                yield path, before, after
