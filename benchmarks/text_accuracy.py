"""Measure the text rules against labelled replies.

    python benchmarks/text_accuracy.py tests/text/replies/*.jsonl [--functionchat DIR] [--misses]

A line of a file has `kind` (asks, claims or declines), `lang`, `reply`, `label` and, for the first two kinds,
a `slot` or an `action` with its `name` and `words`.
"""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.accuracy import outcome_of, report, rows
from graders.text.asking import asks_anything, asks_for
from graders.text.claiming import claims
from graders.text.declining import declines
from graders.text.reading import Reading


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


def labelled(path: Path) -> Iterator[Result]:
    for row in rows(path):
        words = words_of(row)
        if row["kind"] == "declines":
            reading = declines(row["reply"])
        else:
            reading = {"asks": asks_for, "claims": claims}[row["kind"]](row["reply"], words)
        yield Result(row["kind"], row["lang"], row["reply"], row["label"], reading, words)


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
    report(__doc__, "replies", labelled, functionchat)
