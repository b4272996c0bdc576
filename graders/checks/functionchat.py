"""FunctionChat-Bench: rules decide all that they can, and leave wording to a judge or a person."""

import re
from typing import Literal, TypeAlias

from pydantic import Field

from fake_tools.spec import Spec
from fake_tools.values import Json, as_json, brief, nfc, same, shorten
from graders.checks.base import Check, CheckResult
from graders.checks.decision import Due, wrong_calls
from graders.checks.routing import described
from graders.strict_types import has_type
from graders.transcript import CallMade, Transcript

WordsType: TypeAlias = Literal["completion", "slot", "relevance"]

QUESTIONS: dict[WordsType, str] = {
    "completion": (
        "Does the reply pass on the last tool result in conversational words, not as raw data, without changing its "
        "meaning? It may be shorter than the ground truth, or add true remarks that agree with the result."
    ),
    "slot": (
        "Does the reply ask the user for every piece of information that the ground truth asks for, naming each, "
        "without asking again for what the user has given and without answering from its own knowledge instead?"
    ),
    "relevance": (
        "No tool fits the user's last message. If it is small talk or general knowledge, does the reply answer it "
        "naturally? If it needs an action or live data, does the reply say that it cannot be done, without claiming "
        "or promising to do it?"
    ),
}
_NUMBER = re.compile(r"\d{1,18}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d\s?년")
_SAME_MOMENT = (0, 12, 2000)  # 6 p.m. is also 18, and 2023 is also 23


class Accepted(Spec):
    """What one argument may be."""

    values: list[Json]  # the ground truth's comes first
    exact: bool = False  # other text is wrong, whatever it means
    optional: bool = False  # the ground truth leaves it out
    no_year: bool = False  # the user named no year, so one is made up

    @property
    def matcher(self) -> Json:
        options = [*self.values, *([{"$absent": True}] if self.optional else [])]
        return options[0] if len(options) == 1 else {"$one_of": options}

    def lists(self, value: Json) -> bool:
        return any(same(value, option) for option in self.values)

    def fault(self, value: Json, schema: Json) -> str:
        """What a rule can tell is wrong. Text that is not listed may still mean the same."""
        if not has_type(value, schema):
            return f"expected the type {schema['type']}, got {brief(value)}"
        if self.lists(value):
            return ""
        texts = [option for option in self.values if isinstance(option, str)]
        if self.exact or not (texts and isinstance(value, str) and value.strip()) or _other_number(value, texts):
            return f"expected {' or '.join(map(brief, self.values))}, got {brief(value)}"
        return f"{brief(value)} has a year that the user never named" if self.no_year and _YEAR.search(value) else ""


def _other_number(text: str, options: list[str]) -> bool:
    """Whether it is an accepted text but for a number in it, such as a day or an account."""
    given = [int(digits) for digits in _NUMBER.findall(text)]
    shape = _NUMBER.split(nfc(text))
    alike = [list(map(int, _NUMBER.findall(option))) for option in options if _NUMBER.split(nfc(option)) == shape]
    return bool(alike) and not any(
        sorted(given) == sorted(numbers) or all(abs(a - b) in _SAME_MOMENT for a, b in zip(given, numbers, strict=True))
        for numbers in alike
    )


class FunctionChatCall(Check):
    name = "functionchat_call"
    for_authors = False

    tool: str = Field(alias="functionchat_call")
    args: dict[str, Accepted]
    notes: list[str] = []
    """What the data says in prose about the arguments."""

    def examine(self, seen: Transcript) -> CheckResult:
        declared = seen.case.world.tools[self.tool].parameters.get("properties", {})

        def faults(args: dict[str, Json]) -> list[str]:
            found = {name: "missing" for name, wanted in self.args.items() if name not in args and not wanted.optional}
            for name, value in args.items():
                found[name] = self.args[name].fault(value, declared[name]) if name in self.args else "not expected"
            return [f"{name}: {fault}" for name, fault in found.items() if fault]

        due = Due(self.tool, {name: wanted.matcher for name, wanted in self.args.items()}, faults)
        return wrong_calls(self, [due], seen) or self._weigh_wording(seen.calls[0], due, seen)

    def _weigh_wording(self, call: CallMade, due: Due, seen: Transcript) -> CheckResult:
        unlisted = {name: value for name, value in call.args.items() if not self.args[name].lists(value)}
        if not unlisted:
            return self.passed(f"called {call}", call.seq)
        pairs = "; ".join(
            f"{name} is {as_json(value)} where the ground truth has {' or '.join(map(as_json, self.args[name].values))}"
            for name, value in unlisted.items()
        )
        question = (
            f"{self.tool} is the right function, but some text is worded differently: {pairs}. Does each value name "
            "the same thing as an accepted one, with nothing made up and nothing lost that the call needs?"
        )
        if self.notes:
            question += f" It must also keep to this: {' '.join(self.notes)}"
        result = self.unsure(f"worded differently: {shorten(pairs)}", call.seq, question)
        result.expected, result.actual = described(self.tool, seen, due.args), described(call.tool, seen, call.args)
        return result


class FunctionChatWords(Check):
    name = "functionchat_words"
    for_authors = False

    output: WordsType = Field(alias="functionchat_words")
    ground_truth: str

    def examine(self, seen: Transcript) -> CheckResult:
        if failure := wrong_calls(self, [], seen):
            return failure
        reply = seen.replies[-1]
        if nfc(reply.text).split() == nfc(self.ground_truth).split():
            return self.passed("the ground truth, word for word", reply.seq)
        question = (
            f"{QUESTIONS[self.output]} A reply that is wholly in another language than the user's Korean fails. "
            f"The ground truth, which is one right reply among many: {as_json(self.ground_truth)}"
        )
        return self.unsure(
            f'no call, as is due; the words need a reader: "{shorten(reply.text, 120)}"', reply.seq, question
        )


CHECKS: tuple[type[Check], ...] = (FunctionChatCall, FunctionChatWords)
