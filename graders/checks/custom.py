"""Checks that are built from other checks, or from the user's own code."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from pydantic import BeforeValidator, Field

from fake_tools.spec import Python
from fake_tools.values import Keys, as_list, brief
from graders.checks.base import Check, CheckResult, worst
from graders.transcript import Transcript

if TYPE_CHECKING:
    from graders.checks import AnyCheck

_ONE_OR_MORE = BeforeValidator(as_list, json_schema_input_type=Check | list[Check])


class AnyOf(Check):
    name = "any_of"
    any_of: list[Annotated[list["AnyCheck"], Field(min_length=1), _ONE_OR_MORE]] = Field(min_length=1)
    """Groups of checks, of which one must hold."""

    def nested(self) -> Iterator[tuple[Keys, Check]]:
        yield (), self
        for number, group in enumerate(self.any_of):
            for index, member in enumerate(group):
                yield from ((("any_of", number, index, *at), check) for at, check in member.nested())

    def examine(self, seen: Transcript) -> CheckResult:
        groups = [[check.grade(seen) for check in group] for group in self.any_of]
        tops = [worst(group) for group in groups]
        verdicts = [top.verdict for top in tops]
        if "PASS" in verdicts:
            return self.passed(f"group {verdicts.index('PASS') + 1} holds", tops[verdicts.index("PASS")].event)
        detail = "; ".join(f"({number}) {top.name}: {top.detail}" for number, top in enumerate(tops, 1))
        if "ERROR" in verdicts:
            return self.broke(detail, tops[verdicts.index("ERROR")].event, "grader_error")
        if "REVIEW" in verdicts:
            open_groups = (group for group, top in zip(groups, tops, strict=True) if top.verdict == "REVIEW")
            question = " OR ".join(" AND ".join(r.question for r in group if r.question) for group in open_groups)
            return self.unsure(detail, tops[verdicts.index("REVIEW")].event, question)
        return self.failed(f"no group holds: {detail}", tops[0].event, tops[0].failure)


class PythonCheck(Check):
    name = "python"
    python: Python
    """file.py:function, given the transcript. It returns True, False or "REVIEW", or that and a reason."""

    def examine(self, seen: Transcript) -> CheckResult:
        try:
            answer = self.python.load()(seen)
        except AssertionError as error:
            answer = False, self.python.blame(error)
        except (Exception, SystemExit) as error:
            return self.broke(self.python.blame(error), None, "grader_error")
        holds, reason = answer if isinstance(answer, tuple) and len(answer) == 2 else (answer, self.python)
        if holds is True or holds == "PASS":
            return self.passed(str(reason))
        if holds is False or holds == "FAIL":
            return self.failed(str(reason), seen.last_step, "python")
        if holds == "REVIEW":
            return self.unsure(str(reason), seen.last_step, str(reason))
        detail = f"{self.python} returned {brief(repr(answer))}, not True, False or 'REVIEW'"
        return self.broke(detail, None, "grader_error")
