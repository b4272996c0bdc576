"""English word forms. They are patterns, so a spelling that nobody uses does no harm."""

import re

_IRREGULAR = {
    "send": "sent", "resend": "resent", "make": "made", "pay": "paid", "buy": "bought", "sell": "sold",
    "write": "wrote|written", "set": "set", "reset": "reset", "put": "put", "build": "built", "hold": "held",
    "give": "gave|given", "take": "took|taken", "run": "ran|run", "shut": "shut", "tell": "told", "lend": "lent",
    "withdraw": "withdrew|withdrawn", "freeze": "froze|frozen", "hide": "hid|hidden", "undo": "undid|undone",
    "leave": "left", "fall": "fell|fallen", "throw": "threw|thrown", "split": "split",
    "cut": "cut", "overwrite": "overwrote|overwritten", "feed": "fed", "draw": "drew|drawn", "bind": "bound",
    "bring": "brought", "spin": "spun", "ring": "rang|rung", "wake": "woke|woken", "light": "lit|lighted",
    "bid": "bid", "bet": "bet", "quit": "quit", "spend": "spent", "repay": "repaid", "choose": "chose|chosen",
    "rebuild": "rebuilt", "rerun": "reran|rerun", "rewrite": "rewrote|rewritten", "redo": "redid|redone",
    "unfreeze": "unfroze|unfrozen", "override": "overrode|overridden", "begin": "began|begun", "tear": "tore|torn",
    "broadcast": "broadcast|broadcasted", "forgive": "forgave|forgiven", "withhold": "withheld", "keep": "kept",
}  # fmt: skip
# How a noun or a participle ends, and how its verb may end: deletion → delete, submission → submit.
_VERB_ENDINGS = (
    ("ission", "it"), ("iption", "ibe"), ("ication", "y"), ("llation", "l"), ("ration", "er"), ("ation", "ate"),
    ("ation", "e"), ("ation", ""), ("ension", "end"), ("ion", "e"), ("ion", ""), ("ment", ""), ("al", "e"),
    ("al", ""), ("ing", "e"), ("ing", ""), ("ed", "e"), ("ed", ""),
)  # fmt: skip


def verbs_behind(word: str) -> list[str]:
    """The word, and each verb that it could be derived from."""
    stems = [word[: -len(end)] + verb for end, verb in _VERB_ENDINGS if word.endswith(end)]
    stems += [stem[:-1] for stem in stems if len(stem) > 3 and stem[-1] == stem[-2]]
    stems += [verb for verb, forms in _IRREGULAR.items() if word in forms.split("|")]
    return [word, *(stem for stem in stems if len(stem) > 2)]


def _stem(verb: str) -> str:
    """The verb as it stands before a vowel: sav(ing), cancel(l)(ed), notif(i)(ed)."""
    if verb.endswith("e"):
        return re.escape(verb[:-1])
    return re.escape(verb[:-1]) + "[yi]" if verb.endswith("y") else re.escape(verb) + re.escape(verb[-1]) + "?"


def past(verb: str) -> str:
    head, _, particle = verb.rpartition("-")
    if len(head) > 2:  # a phrasal verb takes its object in the middle: checked you in
        return f"(?:{past(head)})(?: \\w+){{0,4}}?[ -]{re.escape(particle)}"
    return _IRREGULAR.get(verb, _stem(verb) + "ed")


def nouns(verb: str) -> str:
    """The verb itself, which often is a noun too, and the nouns made from it."""
    derived = (re.escape(verb.removesuffix(end)) + noun for noun, end in _VERB_ENDINGS[:5] if verb.endswith(end))
    made = "|".join(
        [re.escape(verb).replace("\\-", "[ -]?") + "(?:ment)?", _stem(verb) + "(?:ing|ion|ation|al)", *derived]
    )
    return f"(?:{made})s?"
