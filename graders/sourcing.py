"""Decides where one value came from: an argument for `grounded`, a claim in a reply for `faithful`."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING

from fake_tools.values import Json, brief, nearest
from graders.shown import Finding, Shown, View
from graders.text.cues import Cue
from graders.text.values.passage import Exactly, Loosely, Meaning, Passage, Support, Wanted, loosely, spelled
from graders.text.values.tokens import normal

if TYPE_CHECKING:
    from graders.text.values.claims import Claim
    from graders.text.values.mention import Mention

_SUGGESTION = Cue(r"\?|\b(?:try|if|could|would|can|have a)\b|다시|[으시하다]면|까요|보세요|보내세요|되세요")
_CANDIDATES_TRIED = 20  # for the nearest value; each must be traced, since it may be an echo


def trace_argument(value: Json, shown: Shown, view: View) -> Finding:
    text = normal(spelled(value)).strip()
    exact = shown.find(Exactly(text), view)
    if exact.support is Support.YES:
        return exact
    best = shown.find(Loosely(loosely(text), case_matters=re.search(r"[\d./\\_]", text) is not None), view)
    if best.support is not Support.YES:
        best = max(best, _other_spelling(text, shown, view))
    return max(best, exact)


def _other_spelling(text: str, shown: Shown, view: View) -> Finding:
    from graders.text.values.arguments import parts_of, spelling_support

    origins: dict[str, None] = {}

    def find(wanted: Wanted) -> Support:
        finding = shown.find(wanted, view)
        origins[finding.origin] = None
        return finding.support

    support = spelling_support(parts_of(text, shown.case.now), shown.case.now, find)
    return Finding(support, " and ".join(filter(None, origins)))


def trace_claim(claim: "Claim", shown: Shown, view: View, now: datetime | None) -> Finding:
    from graders.text.values.derived import derivation

    mention = claim.mention
    clock = Passage(now and now.replace(tzinfo=None).isoformat(), now)
    found = Finding(Support.NO)
    for wanted in _spellings(claim):
        found = max(found, Finding(wanted.support(clock), "the current time"))
        if found.support is not Support.YES:
            found = max(found, shown.find(wanted, view))
        if found.support is Support.YES:
            return found
    if mention.casual and not mention.keys:  # "now", "next week": too vague to be wrong
        return Finding(Support.YES, "")
    if found.support:
        return Finding(Support.MAYBE, f"a reading of {found.origin}")
    ratio = re.fullmatch(r"(\d+)/(\d+)", claim.written)  # a score or a share, not a date
    if ratio and all(trace_argument(int(part), shown, view).support for part in ratio.groups()):
        return Finding(Support.MAYBE, "a ratio")
    if mention.casual:
        passages = [source.passage for source in shown.sources(view)]
        dated = any(not each.casual and each.kind == "date" for p in passages for _, each in p.offers.quoted)
        if not dated or _SUGGESTION.found(claim.sentence.lower()):
            return Finding(Support.MAYBE, "a manner of speaking")
    for worker in shown.passed_on_by(list(_spellings(claim)), view):
        passages = [clock, *(source.passage for source in shown.sources(worker))]
        if way := derivation(claim, passages, shown.invented(worker)):
            return Finding(Support.MAYBE, way)
    return Finding(Support.NO, "")


def _spellings(claim: "Claim") -> Iterator[Wanted]:
    mention = claim.mention
    if mention.kind == "id" or (mention.kind != "number" and not claim.written.isdigit()):
        yield Loosely(loosely(claim.written))
    # A number may also be part of an id, or have been shown with another unit.
    doubtful = [("part", mention.amount), ("number", mention.amount, "*")] if mention.amount is not None else []
    unsigned = [("size", mention.amount)] if mention.amount else []
    digits = spelled(float(mention.amount)) if mention.amount else "".join(re.findall(r"\d+", claim.written)[-1:])
    yield Meaning(mention.meaning.keys, frozenset([*doubtful, *unsigned]), digits)


def nearest_seen(value: Json, shown: Shown, view: View, mention: "Mention | None" = None) -> str:
    """Words for the value most like this one among those that the agent had really been shown."""
    from graders.text.values.arguments import parts_of
    from graders.text.values.nearness import alike, candidates

    text = normal(spelled(value))
    passages = [source.passage for source in shown.sources(view)]
    parts = [mention] if mention else parts_of(text, shown.case.now)
    missing = next((part for part in parts if shown.find(part.meaning, view).support is not Support.YES), None)
    for written, other in alike(missing, passages)[:_CANDIDATES_TRIED] if missing else ():
        if shown.find(other.meaning, view).support:
            return f"the nearest value it had seen is {brief(written)}"
    if missing and missing.kind != "id":
        return f"it had seen no {missing.kind}"
    words = candidates(text, passages)
    for _ in range(_CANDIDATES_TRIED):
        if (word := nearest(text, words)) is None:
            break
        if shown.find(Exactly(word), view).support:
            return f"the nearest value it had seen is {brief(word)}"
        del words[word]
    return "it had seen nothing like it"
