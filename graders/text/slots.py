"""Turns the words that a suite gives for a slot into the cues that the rules look for."""

import re
from functools import lru_cache
from typing import NamedTuple

from graders.text.cues import Cue, whole
from graders.text.sentences import folded
from graders.text.slot_kinds import KINDS


class Slot(NamedTuple):
    """The cues for one slot."""

    names: Cue
    questions: Cue
    values: Cue
    hints: Cue  # includes the parts of its longer words: "number" may stand for "order number"
    kinds: tuple[str, ...]  # the common kinds that it is of


def _cue(alternatives: list[str]) -> Cue:
    return Cue(*([whole(f"(?:{'|'.join(alternatives)})(?:e?s)?")] if alternatives else []))


def _spelled(word: str) -> str:
    """Spacing varies: 주문 번호 and 주문번호, e-mail and email. A Korean word of one syllable must stand alone."""
    if word.isascii():
        return "[ _-]?".join(map(re.escape, re.split(r"[ -]", word)))
    letters = " ?".join(map(re.escape, word.replace(" ", "")))
    return letters if len(word) > 1 else rf"(?<![가-힣]){letters}(?=[은는이가을를과와의도만에인]|\W|$)"


@lru_cache(maxsize=1024)
def slot_named(words: tuple[str, ...]) -> Slot:
    cleaned = [word for word in (" ".join(folded(word).replace("_", " ").split()) for word in words) if word]
    kinds = [kind for kind in KINDS if any(re.fullmatch(kind.names, word) for word in cleaned)]
    # "departure date" is a date, but "when?" may as well ask for the return date.
    wider = [kind for kind in KINDS if any(re.fullmatch(kind.names, word.split()[-1]) for word in cleaned)]
    parts = [_spelled(part) for word in cleaned if " " in word for part in word.split() if part not in ("of", "how")]
    hints = [cue for kind in wider + kinds for cue in (kind.names, kind.questions, kind.hints) if cue]
    return Slot(
        names=_cue([*map(_spelled, cleaned), *(kind.names for kind in kinds)]),
        questions=_cue([kind.questions for kind in kinds if kind.questions]),
        values=_cue([kind.values for kind in kinds if kind.values]),
        hints=_cue(parts + hints),
        kinds=tuple(kind.names.partition("|")[0] for kind in kinds),
    )


ANY_KIND = _cue([cue for kind in KINDS for cue in (kind.names, kind.questions) if cue])
