"""Values that must come from something the agent was shown."""

from typing import Literal

from graders.checks.base import Check, CheckResult, TextCheck
from graders.transcript import Transcript


class Grounded(Check):
    name = "grounded"
    lasting = True

    def examine(self, seen: Transcript) -> CheckResult:
        return self.unsure("not decided", None, "Does each grounded argument have a source?")


class Faithful(TextCheck):
    name = "faithful"
    faithful: Literal[True]
    """Numbers, dates and ids in the replies come from what the agent was shown."""

    def examine(self, seen: Transcript) -> CheckResult:
        return self.unsure("not decided", None, "Does each number, date and id have a source?")
