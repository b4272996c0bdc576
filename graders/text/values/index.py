"""Finds the passages that hold a value without reading all of them again for each value."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from graders.text.cues import Cue
from graders.text.values.passage import Meaning, Passage, Support, Wanted, loosely

# A value that stands whole in a text shares all of these with it. A particle may lengthen a Korean word.
_CLUE = Cue(r"[a-z0-9]+|(?<![가-힣])[가-힣]")
_FEW = 8  # passages, which are quicker to read than to index


class _Table:
    def __init__(self) -> None:
        self.places: defaultdict[Hashable, list[int]] = defaultdict(list)
        self.size = 0  # how many passages it covers


class Index:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._letters, self._meanings = _Table(), _Table()

    def holding(self, wanted: Wanted, stop: int) -> Iterator[tuple[int, Support]]:
        """The place of each of the first `stop` passages that supports the value, in order."""
        for place in self._candidates(wanted, stop) if stop > _FEW else range(stop):
            if support := wanted.support(self.passages[place]):
                yield place, support

    def _candidates(self, wanted: Wanted, stop: int) -> Iterator[int]:
        """A passage is indexed only once a search has gone past it, so an early find costs no more reading."""
        if isinstance(wanted, Meaning):
            table = self._meanings
            known = sorted({place for key in wanted.keys | wanted.maybe for place in table.places.get(key, ())})
        else:
            table = self._letters
            lists = [table.places.get(clue, []) for clue in _CLUE.pattern.findall(loosely(wanted.text))]
            known = min(lists, key=len) if lists else list(range(table.size))
        covered = table.size
        for place in known:
            if place >= min(covered, stop):
                break
            yield place
        for place in range(covered, stop):
            yield place
            if place == table.size:  # a search made in the meantime may have indexed it
                passage = self.passages[place]
                clues = passage.offers.all if table is self._meanings else set(_CLUE.pattern.findall(passage.loose))
                for clue in clues:
                    table.places[clue].append(place)
                table.size += 1
