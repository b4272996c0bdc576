"""Turns the words that a suite gives for an action into the forms that the rules look for."""

from functools import lru_cache
from typing import NamedTuple

from graders.text.action_kinds import KINDS, Kind
from graders.text.cues import Cue, whole
from graders.text.english.forms import verbs_behind
from graders.text.sentences import folded

KNOWN_WORDS = frozenset(word for kind in KINDS for word in kind.names.split())
TELLING_WORDS = KNOWN_WORDS - {"set", "set-up", "설정"}  # "you are all set" may be said of any action
_ALSO_NOUNS = ("order", "file", "email", "post", "link", "transfer", "refund")
_PARTICLE = Cue(r" (in|out|up|off|on|down|over|back)\b")  # "check in" is one verb, and no kind of "check"


class Action(NamedTuple):
    """The words for one action. Each is an English verb or noun, or a Korean noun or verb stem."""

    words: frozenset[str]  # as the suite gives them
    synonyms: frozenset[str]
    names: frozenset[str]  # the words and their synonyms
    near: frozenset[str]
    topics: frozenset[str]  # what it is done to: "quiz" in "quiz creation"
    halves: frozenset[str]  # words that the suite gives only as half of a phrase: 접수 in "장애 접수"
    bound: frozenset[str]  # halves that mean little without their topic: "give" in "give access"
    results: Cue
    kinds: tuple[str, ...]  # the common kinds that it is of

    @property
    def telling(self) -> frozenset[str]:
        """The words that point to this action even where its verb is one that others use."""
        return self.words - self.halves | self.topics


def _stems(word: str) -> list[str]:
    if word.isascii():
        return verbs_behind(word)
    for ending in ("하다", "하기", "되다", "했", "됐", "하"):
        if word.endswith(ending) and len(word) > len(ending) + 1:
            return [word.removesuffix(ending)]
    return [word.removesuffix("다") or word]


def _kinds(word: str) -> list[Kind]:
    return [kind for kind in KINDS if not set(kind.names.split()).isdisjoint(_stems(word))]


def _head(parts: list[str]) -> str:
    """The verb of a longer word: first in "cancel order", last in "order cancellation" and in "주문 취소"."""
    first, last = parts[0], parts[-1]
    if not last.isascii():
        return last
    if first in KNOWN_WORDS:
        return last if _kinds(last) and last.endswith(("ion", "ment", "al")) and first in _ALSO_NOUNS else first
    return last if _kinds(last) or len(_stems(last)) > 1 else first


@lru_cache(maxsize=1024)
def action_named(words: tuple[str, ...]) -> Action:
    words = tuple(_PARTICLE.pattern.sub(r"-\1", folded(word).replace("_", " ")) for word in words)
    split = [parts for word in words if (parts := word.split())]
    alone = {stem for parts in split if len(parts) == 1 for stem in _stems(parts[0])}
    heads: set[str] = set()
    topics: set[str] = set()
    for parts in (parts for parts in split if len(parts) > 1):
        head = next((part for part in parts if part in alone), None) or _head(parts)
        heads.update([stem for stem in _stems(head) if stem in KNOWN_WORDS] or _stems(head))
        topics.update(part for part in parts if part != head and len(part) > (2 if part.isascii() else 1))
    own = alone | heads
    kinds = [kind for kind in KINDS if not own.isdisjoint(kind.names.split())]
    synonyms = {word for kind in kinds for word in kind.names.split()} - own
    near = {word for kind in kinds for word in kind.near.split()} - own - synonyms
    return Action(
        frozenset(own),
        frozenset(synonyms),
        frozenset(own | synonyms),
        frozenset(near),
        frozenset(topics),
        frozenset(heads - alone),
        frozenset(head for head in heads - alone if not _kinds(head)),
        Cue(*(whole(kind.results) for kind in kinds if kind.results)),
        tuple(kind.names.split()[0] for kind in kinds),
    )
