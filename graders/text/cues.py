"""Named patterns that cost nothing until they are first used."""

import re
from functools import cached_property

# How far a rule looks to either side of a word. It keeps the time linear in a reply with no full stop.
REACH = 160


class Cue:
    """Any one of several regular expressions."""

    def __init__(self, *alternatives: str) -> None:
        self.source = "(?:" + "|".join(alternatives) + ")" if alternatives else "(?!)"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def found(self, text: str) -> bool:
        return self.pattern.search(text) is not None

    def opens(self, text: str) -> bool:
        return self.pattern.match(text) is not None

    def removed(self, text: str) -> str:
        return self.pattern.sub(" ", text)

    def __str__(self) -> str:
        return self.source


def whole(alternatives: str) -> str:
    """Whole English words. Unlike `\\b`, this lets a Korean particle follow: "email을"."""
    return f"(?<![a-z])(?:{alternatives})(?![a-z])"


class Phrase(Cue):
    """A cue made of whole English words."""

    def __init__(self, *alternatives: str) -> None:
        super().__init__(whole("|".join(alternatives)))


def around(text: str, match: re.Match[str]) -> tuple[str, str]:
    """What stands before and after a match, within reach."""
    return text[max(0, match.start() - REACH) : match.start()], text[match.end() : match.end() + REACH]
