"""Measure `grounded` and `faithful` against labelled values.

    python benchmarks/value_accuracy.py tests/values/*.jsonl [--functionchat DIR] [--misses]

A line of a file has `kind` (grounded or faithful), `lang`, `now`, `shown` (user messages, or tool results as JSON
text), a `value` or a `reply`, and `label`: true if it should PASS.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fake_tools.contracts import Tool
from graders.case import LONE_AGENT, Case, World
from graders.checks.base import CheckResult
from graders.checks.provenance import Faithful, Grounded
from graders.events import Event, ModelTurn, Response, ToolCall, ToolResult, UserMessage
from graders.text.values.arguments import parts_of
from graders.transcript import Transcript

Row = dict[str, Any]
WORLD = World.of_tools({"look": Tool(), "use": Tool(grounded=["value"])})


def rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def graded(row: Row) -> CheckResult:
    case = Case(suite="values", id="row", world=WORLD, now=row.get("now") or None, user=[], expect=[])
    events: list[Event] = []

    def add(kind: type[Event], *fields: Any) -> int:
        events.append(kind(*fields, seq=len(events), agent=LONE_AGENT, time=case.now.isoformat() if case.now else ""))
        return len(events) - 1

    for shown in row["shown"]:
        try:
            result = json.loads(shown) if isinstance(shown, str) else shown
        except ValueError:
            result = None
        if isinstance(result, dict | list):
            add(ToolResult, add(ToolCall, "look", {}, add(ModelTurn, Response())), "look", "ok", result)
        else:
            add(UserMessage, shown)
    if "reply" in row and row["kind"] != "grounded":
        add(ModelTurn, Response(row["reply"]))
        return Faithful(faithful=True).grade(Transcript(case, events))
    add(ToolCall, "use", {"value": row["value"]}, add(ModelTurn, Response()))
    return Grounded().grade(Transcript(case, events))


def outcome(row: Row, result: CheckResult) -> str:
    if result.verdict == "REVIEW":
        return "REVIEW"
    return "right" if (result.verdict == "PASS") == row["label"] else "wrong"


def functionchat(folder: Path) -> Iterator[Row]:
    """FunctionChat's completion answers, and its arguments that are dates, times or amounts. All should pass."""
    turns = [turn for dialog in rows(folder / "FunctionChat-Dialog.jsonl") for turn in dialog["turns"]]
    for item in rows(folder / "FunctionChat-CallDecision.jsonl") + turns:
        messages, truth = item.get("query") or item["input_messages"], item["ground_truth"]
        row = {"lang": "ko", "label": True, "shown": [m["content"] for m in messages if m["role"] != "assistant"]}
        if item["type_of_output"] == "completion":
            yield row | {"kind": "FunctionChat answers", "reply": truth["content"]}
        for call in truth.get("tool_calls") or ():
            for value in json.loads(call["function"]["arguments"]).values():
                if parts_of(str(value), None):
                    yield row | {"kind": "FunctionChat arguments", "value": value}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help="labelled values, as JSON Lines")
    parser.add_argument("--functionchat", type=Path, metavar="DIR", help="the folder of FunctionChat-Bench's files")
    parser.add_argument("--misses", action="store_true", help="list the values judged wrongly or left for review")
    options = parser.parse_args()
    if not options.files and not options.functionchat:
        parser.error("name a file of values, or --functionchat")
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    misses = []
    try:
        labelled = [row for path in options.files for row in rows(path)]
        for row in [*labelled, *(functionchat(options.functionchat) if options.functionchat else ())]:
            result = graded(row)
            how = outcome(row, result)
            counts[row["kind"], row["lang"]][how] += 1
            if how != "right":
                misses.append(f"{how} {row.get('id', '')} label={row['label']} {result.detail} {row['shown'][-3:]}")
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the values: {error!r}")
    print(f"{'kind':22}  lang  values  right         wrong         REVIEW")
    for (kind, lang), count in [*sorted(counts.items()), (("all", ""), sum(counts.values(), Counter()))]:
        shares = "".join(f"{count[key]:6} ({count[key] / (count.total() or 1):5.1%})" for key in ("wrong", "REVIEW"))
        print(f"{kind:22}  {lang:4}  {count.total():6}  {count['right']:5}{shares}")
    if options.misses:
        print(*sorted(misses), sep="\n")


if __name__ == "__main__":
    main()
