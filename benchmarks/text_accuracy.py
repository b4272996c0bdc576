"""Measure the text rules against labelled replies.

    python benchmarks/text_accuracy.py tests/text/replies/*.jsonl [--functionchat DIR] [--misses]

A line of a file has `kind` (asks, claims or declines), `lang`, `reply`, `label` and, for the first two kinds,
a `slot` or an `action` with its `name` and `words`.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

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
        if self.reading.answer == "unsure":
            return "REVIEW"
        return "right" if (self.reading.answer == "yes") == self.label else "wrong"


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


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


def tally(results: Iterable[Result]) -> dict[tuple[str, str], Counter[str]]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for result in results:
        counts[result.kind, result.lang][result.outcome] += 1
    return dict(sorted(counts.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help="labelled replies, as JSON Lines")
    parser.add_argument("--functionchat", type=Path, metavar="DIR", help="the folder of FunctionChat-Bench's files")
    parser.add_argument("--misses", action="store_true", help="list the replies read wrongly or left for review")
    options = parser.parse_args()
    if not options.files and not options.functionchat:
        parser.error("name a file of replies, or --functionchat")
    try:
        results = [result for path in options.files for result in labelled(path)]
        results += functionchat(options.functionchat) if options.functionchat else []
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the replies: {error!r}")
    counts = tally(results)
    counts["all", ""] = Counter(result.outcome for result in results)
    width = max(len(kind) for kind, _ in counts)
    print(f"{'kind':{width}}  lang  replies  right         wrong        REVIEW")
    for (kind, lang), count in counts.items():
        shares = "".join(f"{count[key]:6} ({count[key] / (count.total() or 1):5.1%})" for key in ("wrong", "REVIEW"))
        print(f"{kind:{width}}  {lang:4}  {count.total():7}  {count['right']:5}{shares}")
    if options.misses:
        for miss in sorted((r for r in results if r.outcome != "right"), key=lambda r: (r.outcome, r.kind, r.lang)):
            print(f"{miss.outcome} {miss.kind} label={miss.label} [{', '.join(miss.words)}] {miss.reply!r}")


if __name__ == "__main__":
    main()
