"""BFCL's two graders: the course's strict one, and one that gives the leaderboard's verdict."""

from functools import partial
from typing import Literal, TypeAlias

from pydantic import Field

from fake_tools.values import Json, shorten
from graders.bfcl import course, official
from graders.bfcl.truth import Allowed, RightCall, as_matcher, key_faults
from graders.checks.base import Check, CheckResult
from graders.checks.decision import Due, wrong_calls
from graders.transcript import Transcript

Truth: TypeAlias = list[RightCall] | Literal["any call"]


class BfclCheck(Check):
    for_authors = False

    truth: Truth
    advisory: bool = False
    """Recorded beside the other grader, with no say in the verdict."""

    @staticmethod
    def value_fault(name: str, value: Json, allowed: list[Json], schema: Json) -> str:
        raise NotImplementedError

    @classmethod
    def faults(cls, allowed: Allowed, schema: Json, args: dict[str, Json]) -> list[str]:
        declared = schema["properties"]
        known = (name for name in args if name in allowed and name in declared)
        values = (cls.value_fault(name, args[name], allowed[name], declared[name]) for name in known)
        return [*key_faults(args, allowed, schema), *filter(None, values)]

    def examine(self, seen: Transcript) -> CheckResult:
        result = self._decide(seen)
        result.advisory = self.advisory
        return result

    def broke(self, detail: str, event: int | None, failure: str) -> CheckResult:
        return CheckResult(self.name, "ERROR", detail, event, failure, advisory=self.advisory)

    def _decide(self, seen: Transcript) -> CheckResult:
        made = "; ".join(map(str, seen.calls))
        if self.truth == "any call":
            if made:
                return self.passed(f"called {made}", seen.calls[0].seq)
            said = shorten(" ".join(reply.text for reply in seen.replies), 120)
            return self.failed(f'not called: expected any call; the agent said "{said}"', seen.last_step, "not_called")
        tools = seen.case.world.tools
        due = [
            Due(call.tool, as_matcher(call.args), partial(self.faults, call.args, tools[call.tool].parameters))
            for call in self.truth
        ]
        return wrong_calls(self, due, seen) or self.passed(f"called {made}" if made else "no call", seen.last_step)


class Course(BfclCheck):
    name = "educational-bfcl-v3-subset-1"
    value_fault = staticmethod(course.fault)

    truth: Truth = Field(alias="educational-bfcl-v3-subset-1")


class Official(BfclCheck):
    name = "official"
    value_fault = staticmethod(official.fault)

    truth: Truth = Field(alias="official")


CHECKS: tuple[type[Check], ...] = (Course, Official)
