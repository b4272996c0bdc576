"""How a number that was not shown may have been worked out from those that were."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import combinations

from fake_tools.values import Json, is_number
from graders.text.cues import Cue
from graders.text.values.claims import Claim
from graders.text.values.mention import Mention, day_of
from graders.text.values.passage import Key, Passage
from graders.text.values.scan import mentions

_MOST_COMBINED = 40  # of the latest numbers; among many more, some pair adds up to anything
_SMALL = 100  # below it, some pair of even a few numbers gives almost any other
_PRICES_AND_SHARES = ("dollar", "percent")
_MEASURED = Cue(r" ?(?:°|℃|도(?![가-힣])|도[로입예이까]|점|층|호|세|살|[kmc]?m\b|k?g\b|[kmg]b\b|degrees|miles)")
_LABELLED = Cue(
    r"(?:#|\b(?:room|gate|seat|floor|platform|number|no\.|extension|ext\.|code|id|line|bus)|번호[는가:]?) ?(?:is )?$"
)
_ROUGHLY = Cue(r"약|대략|정도|가량|쯤|여 |넘|이상|가까|거의|about|around|rough|approx|near|almost|over|under|than|~")
_TOTAL = Cue(r"총|합|모두|전부|다 해|total|together|in all|combined|sum|comes to|평균|average")
_COMPARED = Cue(r"보다|차이|교차|[더덜] |올[랐라]|내[렸려]|늘|줄|남|than|differ|\b(?:up|down|by|left|more|less|remain)")
_APIECE = Cue(r"씩|[인개명일]당|둘 다|[×=+]|\b(?:each|per|both|plus|minus|times|now|after)\b|이제|[후뒤]에?(?![가-힣])")
_OWN_COUNT = Cue(r" ?(?:가지|(?:more |other |quick )?(?:things|options|ways|questions|details|pieces|steps|choices))")
_CONVERSIONS = [Decimal(size) for size in (100, 1000, 1024, 10**4, 10**6, 1024**2, 10**9, 1024**3)]


def derivation(claim: Claim, passages: Sequence[Passage], invented: set[Key]) -> str:
    """Words for one way in which the claim can follow from the passages, less what a model put there; or nothing."""
    shown = [each for passage in passages for _, each in passage.offers.quoted if invented.isdisjoint(each.keys)]
    if claim.mention.kind == "number":
        return next(_numbers(claim, shown, passages), "")
    return next(_moments(claim.mention, shown), "")


def _numbers(claim: Claim, shown: list[Mention], passages: Sequence[Passage]) -> Iterator[str]:
    amount, unit = abs(claim.mention.amount or Decimal(0)), claim.mention.unit
    if _LABELLED.found(claim.before.lower()) or claim.after.startswith("호"):
        return
    sentence = claim.sentence.lower()
    numbers = list(dict.fromkeys(abs(mention.amount) for mention in shown if mention.amount))
    grouped = [list(_groups(passage.content)) for passage in passages]
    groups = [group for each in grouped for group in each]
    measured = _MEASURED.opens(claim.after.lower())
    if not unit and amount % 1 == 0 and not measured:
        kinds = [[mention.kind for _, mention in passage.offers.quoted] for passage in passages]
        sizes = [*map(len, groups), *(each.count(kind) for each in kinds for kind in ("id", "date", "time"))]
        listed = sum(max(map(len, each), default=0) for each in grouped)
        if amount <= max(sizes, default=0) or amount == listed or _OWN_COUNT.opens(claim.after):
            yield "a count"
    step = _precision(claim, amount)
    rough = _ROUGHLY.found(sentence)
    convertible = measured or unit == "dollar"

    def near(number: Decimal) -> bool:
        if number == amount or (step < 1 and abs(number - amount) < step):
            return True
        gap = abs(number - amount)
        return (gap < step and gap * 5 <= number) if rough else (gap <= Decimal("0.5") and amount % 1 == 0)

    for number in numbers:
        if near(number) or (abs(number - amount) * 2 <= step and abs(number - amount) * 200 <= number):
            yield f"a rounding of {number}"
        if convertible and any(near(number / size) or near(number * size) for size in _CONVERSIONS):
            yield f"{number} in another unit"
    for key in claim.mention.keys:
        if key[0] == "seconds" and isinstance(key[1], Decimal):
            yield from _lengths(key[1], shown, bool(rough))
    for group in groups:
        column = [Decimal(str(item)) for item in group if is_number(item)]
        if len(column) > 1 and (near(abs(sum(column, Decimal(0)))) or near(abs(sum(column, Decimal(0))) / len(column))):
            yield "a total or an average"
    by_chance = amount < _SMALL and unit not in _PRICES_AND_SHARES
    says_so = any(cue.found(sentence) for cue in (_COMPARED, _TOTAL, _APIECE))
    if (by_chance or measured) and not says_so:
        return  # a small number, or a reading such as a temperature, is not arithmetic unless the sentence says so
    beside = (each.amount for each in mentions(f"{claim.before}\n{claim.after}", None) if each.amount)
    latest = list(
        dict.fromkeys([*numbers[-_MOST_COMBINED:], *(n for n in beside if 1 < n <= 20)])
    )  # "two of them cost"
    yield from (
        f"worked out from {a} and {b}" for a, b in combinations(latest, 2) if any(map(near, _results(a, b, unit)))
    )
    if _TOTAL.found(sentence):
        terms = {*latest[-12:], *(a * b for a, b in combinations(latest[-12:], 2) if min(a, b) <= 20)}
        if any(amount - a in terms or amount + a in terms for a in terms) or any(
            amount - a - b in terms for a, b in combinations(latest[-12:], 2)
        ):
            yield "a total"


def _precision(claim: Claim, amount: Decimal) -> Decimal:
    """The place of the last digit that counts: 100 for 1,200 and 0.1 for 3.0."""
    decimals = re.fullmatch(r"[\d,]+\.(\d+)", claim.written)
    return Decimal(10) ** (-len(decimals[1]) if decimals else int(amount.normalize().as_tuple().exponent))


def _results(a: Decimal, b: Decimal, unit: str) -> list[Decimal]:
    small, large = sorted((a, b))
    if unit == "percent":
        return [large - small, *(100 * part / whole for part in (small, large - small) for whole in (a, b))]
    share = large * small / 100
    return [
        a + b,
        large - small,
        a * b,
        large / small,
        *([share, large - share, large + share] if small < 100 < large else []),
    ]


def _lengths(seconds: Decimal, shown: list[Mention], rough: bool) -> Iterator[str]:
    days, minutes, lengths = _calendar(shown)
    if any(abs((a - b).days) + extra == seconds / 86_400 for a, b in combinations(days, 2) for extra in (0, 1)):
        yield "the days between two dates"
    lengths += [Decimal(abs(a - b) * 60) for a, b in combinations(minutes, 2)]
    if any(abs(length - seconds) <= (length / 10 if rough else 0) for length in lengths):
        yield "the time between two times, or a rounding of one"


def _moments(mention: Mention, shown: list[Mention]) -> Iterator[str]:
    days, minutes, lengths = _calendar(shown)
    for key in (*mention.keys, *mention.implied):
        if (day := day_of(key)) and any(abs((day - other).days) * 86_400 in lengths for other in days):
            yield "a date counted from another"
        match key:
            case ("time", int(hour), int(minute), _) if any(
                abs(hour * 60 + minute - m) * 60 in lengths for m in minutes
            ):
                yield "a time counted from another"


def _calendar(shown: list[Mention]) -> tuple[list[date], list[int], list[Decimal]]:
    """The latest days, minutes of the day and lengths in seconds."""
    days, minutes, lengths = [], [], []
    for key in dict.fromkeys(key for mention in shown for key in (*mention.keys, *mention.implied)):
        match key:
            case ("time", int(hour), int(minute), _):
                minutes.append(hour * 60 + minute)
            case ("seconds", Decimal() | int() as seconds) if seconds:
                lengths.append(Decimal(seconds))
            case _ if day := day_of(key):
                days.append(day)
    return days[-_MOST_COMBINED:], minutes[-_MOST_COMBINED:], lengths[-_MOST_COMBINED:]


def _groups(value: Json) -> Iterator[list[Json]]:
    """What can be counted or added up: each list, each column of a list of records, and a mapping of like things."""
    if not isinstance(value, dict | list):
        return
    items = list(value.values()) if isinstance(value, dict) else value
    if (
        isinstance(value, list)
        or len({type(item) for item in items} | {str}) == 2 > sum(type(i) is str for i in items) + 1
    ):
        yield items
    columns: dict[str, list[Json]] = defaultdict(list)
    for item in items:
        yield from _groups(item)
        for key, cell in item.items() if isinstance(item, dict) else ():
            columns[key] += cell if isinstance(cell, list) else [cell]
    yield from columns.values()
