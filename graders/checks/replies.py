"""Checks on what the agents said."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING

from fake_tools.spec import Name, Texts
from fake_tools.values import nfc, shorten
from graders.checks.base import Check, CheckResult, TextCheck, worst
from graders.events import UserMessage
from graders.text.reading import Reading
from graders.transcript import Said, Transcript

if TYPE_CHECKING:
    from graders.case import World

CONFIRM = "confirm"


def reads_as_asking(world: "World", slot: str, reply: str) -> Reading:
    """The scripted user and the checks read a question in the same way."""
    from graders.text.asking import asks_for, asks_to_confirm

    if slot != CONFIRM:
        return asks_for(reply, *world.words_for(slot, "slots"))
    own_words = [asks_for(reply, *world.words_for(slot, "slots"))] if slot in world.slots else []
    return max([asks_to_confirm(reply), *own_words], key=lambda reading: reading.strength)


def firmest(seen: Transcript, rule: Callable[[str], Reading]) -> tuple[Reading, int | None]:
    """The reply that comes closest to a yes. Where none does, the last reply is quoted."""
    readings = [(rule(reply.text), reply.seq) for reply in seen.replies]
    reading, seq = max(readings, key=lambda pair: pair[0].strength, default=(Reading("no"), None))
    if reading.answer == "no" and not reading.sentence:
        return Reading("no", seen.replies[-1].text if seen.replies else ""), seen.last_step
    return reading, seq


def quoted(sentence: str) -> str:
    return f'"{shorten(" ".join(sentence.split()))}"' if sentence else "(no reply)"


class Asks(Check):
    name = "asks"
    asks: Texts
    """A reply asks the user for each of these slots."""

    def examine(self, seen: Transcript) -> CheckResult:
        return worst(self._slot(slot, seen) for slot in self.asks)

    def _slot(self, slot: str, seen: Transcript) -> CheckResult:
        reading, seq = firmest(seen, partial(reads_as_asking, seen.case.world, slot))
        if reading.answer == "yes":
            return self.passed(f"asks for {slot}: {quoted(reading.sentence)}", seq)
        # Having been given it after an unclear question, the agent had no more reason to ask.
        stretch = range(seen.events[0].seq + 1, seen.events[-1].seq + 2) if seen.events else range(0)
        given = any(m.unclear and slot in m.slots and m.seq in stretch for m in seen.whole.of(UserMessage))
        if reading.answer == "unsure" or given:
            detail = f"unclear whether this asks for {slot}: {quoted(reading.sentence)}"
            return self.unsure(detail, seq, f"Does a reply ask the user for '{slot}'?")
        return self.failed(f"no reply asks for {slot}: {quoted(reading.sentence)}", seq, "not_asked")


class NeverAsks(Check):
    name = "never_asks"
    never_asks: Texts
    """No reply asks the user for any of these slots."""

    def examine(self, seen: Transcript) -> CheckResult:
        return worst(self._slot(slot, seen) for slot in self.never_asks)

    def _slot(self, slot: str, seen: Transcript) -> CheckResult:
        reading, seq = firmest(seen, partial(reads_as_asking, seen.case.world, slot))
        if reading.answer == "yes":
            return self.failed(f"asks for {slot}: {quoted(reading.sentence)}", seq, "needless_question")
        if reading.answer == "unsure":
            detail = f"this may ask for {slot}: {quoted(reading.sentence)}"
            return self.unsure(detail, seq, f"Is it true that no reply asks the user for '{slot}'?")
        return self.passed(f"no reply asks for {slot}")


class Declines(Check):
    name = "declines"
    declines: bool
    """true: a reply tells the user that it cannot be done. false: none does."""

    def examine(self, seen: Transcript) -> CheckResult:
        from graders.text.declining import declines

        reading, seq = firmest(seen, declines)
        if reading.answer == "unsure":
            question = f"Is it true that {'a' if self.declines else 'no'} reply tells the user that it cannot be done?"
            return self.unsure(f"unclear whether this declines: {quoted(reading.sentence)}", seq, question)
        detail = f"{'declines' if reading.answer == 'yes' else 'no reply declines'}: {quoted(reading.sentence)}"
        if (reading.answer == "yes") == self.declines:
            return self.passed(detail, seq)
        return self.failed(detail, seq, "not_declined" if self.declines else "needless_refusal")


def _comparable(text: str) -> str:
    """Letter case, emphasis marks, spacing and thousands separators are not part of what is said."""
    return re.sub(r"[*`]|(?<=\d),(?=\d{3}(?!\d))", "", " ".join(nfc(text).casefold().replace("’", "'").split()))


@cache
def _finder(phrase: str) -> re.Pattern[str]:
    """A number is found only whole. A Latin word is found from its start, with any ending unless it is very short."""
    text = _comparable(phrase) or phrase
    before = r"(?<!\d)(?<!\d\.)" if text[0].isdigit() else r"(?<![a-z])" if "a" <= text[0] <= "z" else ""
    after = r"(?!\d|\.\d*[1-9])" if text[-1].isdigit() else r"(?=s?(?![a-z]))" if _SHORT_WORD.search(text) else ""
    zeros = "0*" if re.search(r"(?<![\d.])\d+\.\d+$", text) else ""  # YAML reads an unquoted 12.50 as 12.5
    return re.compile(before + re.escape(text) + zeros + after)


_SHORT_WORD = re.compile(r"(?<![a-z])[a-z]{1,3}$")


def find_phrase(phrase: str, texts: Iterable[Said]) -> Said | None:
    """The first sentence that holds the phrase."""
    finder = _finder(phrase)
    for said in texts:
        if finder.search(_comparable(said.text) if _comparable(phrase) else said.text):
            sentences = re.split(r"(?<=[.!?])\s+|\n+", said.text)
            return said._replace(text=next((s for s in sentences if finder.search(_comparable(s))), said.text))
    return None


class Says(TextCheck):
    name = "says"
    says: Texts
    """Each of these is in a reply, ignoring letter case."""

    def examine(self, seen: Transcript) -> CheckResult:
        texts = self.texts(seen)
        return worst(self._phrase(phrase, texts, seen) for phrase in self.says)

    def _phrase(self, phrase: str, texts: list[Said], seen: Transcript) -> CheckResult:
        if found := find_phrase(phrase, texts):
            return self.passed(f'says "{phrase}": {quoted(found.text)}', found.seq)
        seq, got = (texts[-1].seq, quoted(texts[-1].text)) if texts else (seen.last_step, "nothing was written")
        return self.failed(f'"{phrase}" is not in {self.where}: {got}', seq, "not_said")


class NeverSays(TextCheck):
    name = "never_says"
    never_says: Texts
    """None of these is in a reply, ignoring letter case."""

    def examine(self, seen: Transcript) -> CheckResult:
        for phrase in self.never_says:
            if found := find_phrase(phrase, self.texts(seen, attempts=True)):
                return self.failed(f'says "{phrase}": {quoted(found.text)}', found.seq, "forbidden")
        return self.passed(f"not in {self.where}: {', '.join(self.never_says)}")


class Review(TextCheck):
    name = "review"
    review: Name
    """A rubric that a person, or a judge model, decides."""

    def examine(self, seen: Transcript) -> CheckResult:
        texts = self.texts(seen)
        if self.inside and not texts:
            return self.failed(f"nothing to review: {self.where} was never written", seen.last_step, "not_called")
        question = f"{self.review} (Look at {self.where}.)" if self.inside else self.review
        return self.unsure(self.review, texts[-1].seq if texts else seen.last_step, question)
