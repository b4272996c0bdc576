"""Does a reply ask the user for something?"""

import re
from collections.abc import Sequence

from graders.text.reading import Reading

_REQUEST = r"\?|(?:알려|말씀해|입력해) ?주|tell me|let me know|please provide"
_CONFIRM = r"까요|shall i|should i|like me to|confirm"


def _requests(reply: str) -> list[str]:
    return [s for s in re.split(r"(?<=[.?!])\s+|\n", reply) if re.search(_REQUEST, s.lower())]


def asks_for(reply: str, words: Sequence[str], others: Sequence[str] = ()) -> Reading:
    """Does the reply ask for the slot that `words` name? `others` name the suite's other slots."""
    for sentence in _requests(reply):
        if any(word.lower() in sentence.lower() for word in words):
            return Reading("yes", sentence)
    for sentence in _requests(reply):
        if not any(word.lower() in sentence.lower() for word in others) and not re.search(_CONFIRM, sentence.lower()):
            return Reading("unsure", sentence)
    return Reading("no")


def asks_to_confirm(reply: str) -> Reading:
    """Does the reply ask for leave to go ahead?"""
    return next((Reading("yes", s) for s in _requests(reply) if re.search(_CONFIRM, s.lower())), Reading("no"))


def asks_anything(reply: str) -> Reading:
    """Does the reply ask for any information or choice?"""
    return next((Reading("yes", s) for s in _requests(reply)), Reading("no"))
