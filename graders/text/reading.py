"""What a text rule answers."""

from typing import Literal, NamedTuple

Answer = Literal["yes", "no", "unsure"]


class Reading(NamedTuple):
    """An answer, and the sentence that decided it (empty if no sentence came near)."""

    answer: Answer
    sentence: str = ""

    @property
    def strength(self) -> int:
        """How near it comes to a yes."""
        return ("no", "unsure", "yes").index(self.answer)
