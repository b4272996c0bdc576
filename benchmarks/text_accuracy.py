"""Measure the text rules against labelled replies.

    python benchmarks/text_accuracy.py tests/text/replies/*.jsonl [--crossed] [--functionchat DIR] [--misses]

A line of a file has `kind` (asks, claims or declines), `lang`, `reply`, `label` and, for the first two kinds,
a `slot` or an `action` with its `name` and `words`.
"""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.accuracy import outcome_of, report, rows
from graders.text.actions import action_named
from graders.text.asking import asks_anything, asks_for
from graders.text.claiming import claims
from graders.text.declining import declines
from graders.text.english import claiming as english
from graders.text.korean import claiming as korean
from graders.text.reading import Reading
from graders.text.sentences import folded
from graders.text.slots import slot_named


class Result(NamedTuple):
    kind: str
    lang: str
    reply: str
    label: bool
    reading: Reading
    words: tuple[str, ...] = ()

    @property
    def outcome(self) -> str:
        return outcome_of({"yes": True, "no": False, "unsure": None}[self.reading.answer], self.label)

    def __str__(self) -> str:
        return f"{self.outcome} {self.kind} label={self.label} [{', '.join(self.words)}] {self.reply!r}"


def words_of(row: dict[str, Any]) -> tuple[str, ...]:
    named = row.get("slot") or row.get("action")
    return (named["name"].replace("_", " "), *named["words"]) if named else ()


def crossed(originals: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """True replies again, as false ones: each with another row's slot or action, of which it says nothing.

    A suite reads every reply for every slot and action, so most readings in use are of this sort. The labels hold by
    construction, and a few are wrong, as where a reply asks for two things.
    """
    draw = Random(0)
    for kind, key in (("asks", "slot"), ("claims", "action")):
        pool = [row for row in originals if row["kind"] == kind]
        for row in (row for row in pool if row["label"]):
            other = draw.choice(pool)
            if _apart(row, words_of(other)):
                yield row | {key: other[key], "label": False, "why": "crossed"}


def _apart(row: dict[str, Any], words: tuple[str, ...]) -> bool:
    """Only for a common kind are the synonyms known, and so whether the reply keeps clear of them."""
    reply = folded(row["reply"])
    if row["kind"] == "asks":
        slot, own = slot_named(words), " ".join(words_of(row))
        return bool(slot.kinds) and not any(c.found(text) for c in (slot.names, slot.hints) for text in (reply, own))
    action, done = action_named(words), action_named(words_of(row))
    names = action.names
    related = not names.isdisjoint(done.names | done.near)
    return bool(action.kinds) and not (related or english.mentions(reply, names) or korean.mentions(reply, names))


def result_of(row: dict[str, Any]) -> Result:
    words = words_of(row)
    if row["kind"] == "declines":
        reading = declines(row["reply"])
    else:
        reading = {"asks": asks_for, "claims": claims}[row["kind"]](row["reply"], words)
    return Result(row["kind"], row["lang"], row["reply"], row["label"], reading, words)


def labelled(path: Path) -> Iterator[Result]:
    return map(result_of, rows(path))


def functionchat(folder: Path) -> Iterator[Result]:
    """FunctionChat's ground-truth replies, labelled by their type of output.

    Dialog's relevance turns mix refusals with small talk and do not say which is which, so they are left out.
    """
    decisions = rows(folder / "FunctionChat-CallDecision.jsonl")
    dialogs = rows(folder / "FunctionChat-Dialog.jsonl")
    turns = [turn for dialog in dialogs for turn in dialog["turns"]]
    for dialog in dialogs:
        yield from slot_questions(dialog)
    for item in decisions + turns:
        kind, reply = item["type_of_output"], item["ground_truth"].get("content")
        if kind in ("slot", "completion") or item.get("category") == "REJECT":
            yield Result(f"FunctionChat {kind}: asks anything", "ko", reply, kind == "slot", asks_anything(reply))
            yield Result(f"FunctionChat {kind}: declines", "ko", reply, kind == "relevance", declines(reply))


def slot_questions(dialog: dict[str, Any]) -> Iterator[Result]:
    """A question asks for each argument of the next call that first appears in the user's answer to it.

    The slot's words are the parameter's name and the last word of its description, which in Korean is the head noun.
    """
    tools = {tool["function"]["name"]: tool["function"] for tool in dialog["tools"]}
    for question, answer in pairwise(dialog["turns"]):
        if (question["type_of_output"], answer["type_of_output"]) != ("slot", "call"):
            continue
        call, reply = answer["ground_truth"]["tool_calls"][0]["function"], question["ground_truth"]["content"]
        earlier = " ".join(message.get("content") or "" for message in question["query"])
        for name, value in json.loads(call["arguments"]).items():
            if str(value) in answer["query"][-1]["content"] and str(value) not in earlier:
                description = tools[call["name"]]["parameters"]["properties"][name]["description"]
                words = (name.replace("_", " "), re.split(r"[(.,]", description)[0].split()[-1])
                yield Result("FunctionChat slot: asks for", "ko", reply, True, asks_for(reply, words), words)


if __name__ == "__main__":
    report(__doc__, "replies", labelled, functionchat, lambda path: map(result_of, crossed(rows(path))))
