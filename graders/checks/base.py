"""What every check is: a small class whose fields are its YAML options."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from msgspec import Struct
from pydantic import Field

from fake_tools.spec import Count, Name, Spec
from fake_tools.values import Json, Keys, as_text, leaves
from graders.checks.patterns import CallPattern
from graders.events import Verdict
from graders.transcript import Said, Transcript

WORST_FIRST: tuple[Verdict, ...] = ("FAIL", "ERROR", "REVIEW", "NOT_RUN", "PASS")


class CheckResult(Struct, omit_defaults=True):
    name: str
    verdict: Verdict
    detail: str
    event: int | None  # seq of the event that it points at
    failure: str = ""  # the class of a failure, such as not_called, wrong_tool or wrong_arguments
    expected: Json = None  # for a call: {tool, args}
    actual: Json = None
    question: str = ""  # for REVIEW: what a person or a judge must decide; "yes" means PASS
    by: Literal["rule", "model", "person"] = "rule"
    advisory: bool = False  # recorded beside the others, with no say in the episode's verdict


def worst(results: Iterable[CheckResult]) -> CheckResult:
    return min(results, key=lambda result: WORST_FIRST.index(result.verdict))


class Check(Spec):
    name: ClassVar[str]  # also its key in YAML
    lasting: ClassVar[bool] = False  # nothing later can undo its failure, so it counts in an episode that broke off
    for_authors: ClassVar[bool] = True  # False for those that only a benchmark or a sweep puts on a case

    turn: Count | None = None
    """Look only at the stretch from the Nth user message sent (answers count) to the next one."""

    def examine(self, seen: Transcript) -> CheckResult:
        """Decide on the stretch of the transcript that this check is about."""
        raise NotImplementedError

    def grade(self, transcript: Transcript) -> CheckResult:
        seen = transcript.turn(self.turn) if self.turn else transcript
        if self.about_agents and seen.end and seen.end.opaque:
            question = f"Did the agents act as this check asks: {self.model_dump_json(exclude_unset=True)}?"
            return self.unsure("the agent's handoffs cannot be seen from outside", seen.last_step, question)
        result = self.examine(seen)
        if self.turn:
            result.detail = f"turn {self.turn}{'' if seen.events else ' never came'}: {result.detail}"
        return result

    @property
    def about_agents(self) -> bool:
        """Whether it needs to know which agent did what."""
        return False

    def nested(self) -> Iterator[tuple[Keys, "Check"]]:
        """This check and those inside it, each with its place."""
        yield (), self

    def wanted(self) -> Iterable[CallPattern]:
        """The calls that it asks for."""
        return ()

    def passed(self, detail: str, event: int | None = None) -> CheckResult:
        return CheckResult(self.name, "PASS", detail, event)

    def failed(self, detail: str, event: int | None, failure: str, **more: Json) -> CheckResult:
        return CheckResult(self.name, "FAIL", detail, event, failure, **more)

    def unsure(self, detail: str, event: int | None, question: str) -> CheckResult:
        return CheckResult(self.name, "REVIEW", detail, event, question=question)

    def broke(self, detail: str, event: int | None, failure: str) -> CheckResult:
        return CheckResult(self.name, "ERROR", detail, event, failure)


class Argument(Spec):
    tool: Name
    arg: Name


class TextCheck(Check):
    """A check on the replies, or on what was written into an argument."""

    inside: Argument | None = Field(default=None, alias="in")
    """Read this argument, such as a saved report, in place of the replies."""

    def texts(self, seen: Transcript, attempts: bool = False) -> list[Said]:
        """With `attempts`, also what was written into calls that were turned away."""
        if self.inside is None:
            return seen.replies
        return [
            Said(call.seq, call.agent, "\n".join(as_text(leaf) for _, leaf in leaves(call.args[self.inside.arg])))
            for call in seen.calls
            if call.tool == self.inside.tool
            and self.inside.arg in call.args
            and (attempts or (call.result and (call.result.applied or call.outcome == "valid")))
        ]

    @property
    def where(self) -> str:
        return f"{self.inside.tool}.{self.inside.arg}" if self.inside else "the replies"
