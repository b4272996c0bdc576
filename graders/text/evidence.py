"""Combines what the sentences of a reply say into one answer."""

from collections.abc import Iterable

from graders.text.reading import Answer, Reading
from graders.text.sentences import Sentence

NO = Reading("no")


def read(answer: Answer, sentence: Sentence) -> Reading:
    """The reading that one sentence gives."""
    return Reading("unsure" if answer == "yes" and sentence.drafted else answer, sentence.text)


def strongest(readings: Iterable[Reading]) -> Reading:
    """The first yes; else the first doubt; else no, with the first sentence that came near."""
    best = NO
    for reading in readings:
        if reading.answer == "yes":
            return reading
        if best.answer == "no" and (reading.answer == "unsure" or not best.sentence):
            best = reading
    return best
