"""A text that values are looked for in, and the two ways of looking: by the letter and by the meaning."""

from collections.abc import Hashable, Iterator
from datetime import datetime
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from fake_tools.values import Json
from graders.text.values.tokens import NUMERAL, TOKEN, normal, occurs

if TYPE_CHECKING:
    from graders.text.values.scan import Offers

Key: TypeAlias = tuple[Hashable, ...]  # one meaning, such as ("date", 2026, 11, 20)

_SEARCHES_BEFORE_INDEX = 32  # about what indexing a text costs
_MANY_FIELDS = 200  # from here on, reading every value in a passage takes noticeable time
_MOST_GLANCES = 200


class Support(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


class Passage:
    """Text or JSON. Nothing is worked out until it is asked for."""

    def __init__(self, content: Json, now: datetime | None = None, typed: bool = False) -> None:
        self.content = content
        self.now = now
        self.typed = typed  # by a person, who may not care about letter case
        self._searches = self._glances = 0

    @cached_property
    def fields(self) -> list[tuple[str, str]]:
        """Each distinct key and scalar as text, a scalar with the key that it stands under."""
        return list(dict.fromkeys(_fields(self.content, "")))

    @cached_property
    def text(self) -> str:
        return normal("\n".join(text for _, text in self.fields))

    @cached_property
    def loose(self) -> str:
        return loosely(self.text)

    @cached_property
    def tokens(self) -> dict[str, None]:
        return dict.fromkeys(TOKEN.pattern.findall(self.text))

    @cached_property
    def offers(self) -> "Offers":
        from graders.text.values.scan import offers

        return offers(self)

    def plainly_offers(self, keys: frozenset[Key], digits: str) -> bool:
        """A short cut through a long result: it reads only the fields that hold these digits. False settles nothing."""
        if "offers" in vars(self) or len(self.fields) < _MANY_FIELDS or self._glances > _MOST_GLANCES:
            return False
        self._glances += 1
        likely = (Passage({name: text}, self.now) for name, text in self.fields if digits in text.replace(",", ""))
        return any(not field.offers.sure.isdisjoint(keys) for field in islice(likely, _MANY_FIELDS))

    def has(self, value: str) -> bool:
        self._searches += 1
        indexed = self._searches > _SEARCHES_BEFORE_INDEX and value in self.tokens
        if indexed and not (value[0].isdigit() and NUMERAL.opens(value)):
            return True
        return occurs(value, self.text)


def _fields(value: Json, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield "", str(key)
            yield from _fields(item, str(key))
    elif isinstance(value, list):
        for item in value:
            yield from _fields(item, name)
    elif value is not None and not isinstance(value, bool):
        yield name, spelled(value)


def spelled(scalar: Json) -> str:
    return str(int(scalar) if isinstance(scalar, float) and scalar.is_integer() else scalar)


def loosely(text: str) -> str:
    return " ".join(text.casefold().split())


class Exactly(NamedTuple):
    text: str

    def support(self, passage: Passage) -> Support:
        return Support.YES if passage.has(self.text) else Support.NO


class Loosely(NamedTuple):
    """In any letter case and spacing. Where a system wrote an id or a path, its case may matter."""

    text: str
    case_matters: bool = False

    def support(self, passage: Passage) -> Support:
        if not occurs(self.text, passage.loose):
            return Support.NO
        return Support.MAYBE if self.case_matters and not passage.typed else Support.YES


class Meaning(NamedTuple):
    """Any one of `keys`; or, with less certainty, of `maybe`."""

    keys: frozenset[Key]
    maybe: frozenset[Key] = frozenset()
    digits: str = ""  # that its usual spellings hold

    def support(self, passage: Passage) -> Support:
        if self.digits and passage.plainly_offers(self.keys, self.digits):
            return Support.YES
        offers = passage.offers
        if not offers.sure.isdisjoint(self.keys):
            return Support.YES
        return Support.NO if offers.all.isdisjoint(self.keys) and offers.all.isdisjoint(self.maybe) else Support.MAYBE


Wanted: TypeAlias = Exactly | Loosely | Meaning
