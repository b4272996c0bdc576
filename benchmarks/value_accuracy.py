"""Measure `grounded` and `faithful` against labelled values.

    python benchmarks/value_accuracy.py benchmarks/unseen/values-*.jsonl [--functionchat DIR] [--misses]

A line of a file has `kind` (grounded or faithful), `lang`, `now`, `shown` (user messages, or tool results as JSON
text), a `value` or a `reply`, and `label`: true if it should PASS.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.accuracy import outcome_of, report, rows
from fake_tools.contracts import Tool
from graders.case import LONE_AGENT, Case, World
from graders.checks.base import CheckResult
from graders.checks.provenance import Faithful, Grounded
from graders.events import Event, ModelTurn, Response, ToolCall, ToolResult, UserMessage
from graders.text.values.arguments import parts_of
from graders.transcript import Transcript

Row = dict[str, Any]
WORLD = World.of_tools({"look": Tool(), "use": Tool(grounded=["value"])})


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


class Result(NamedTuple):
    kind: str
    lang: str
    outcome: str
    detail: str

    @classmethod
    def of(cls, row: Row) -> "Result":
        check = graded(row)
        outcome = outcome_of(None if check.verdict == "REVIEW" else check.verdict == "PASS", row["label"])
        detail = f"{row.get('id', '')} label={row['label']} {check.detail} {row['shown'][-3:]}"
        return cls(row["kind"], row["lang"], outcome, detail)

    def __str__(self) -> str:
        return f"{self.outcome} {self.detail}"


def labelled(path: Path) -> Iterator[Result]:
    return map(Result.of, rows(path))


def functionchat(folder: Path) -> Iterator[Result]:
    """FunctionChat's completion answers, and its arguments that are dates, times or amounts. All should pass."""
    turns = [turn for dialog in rows(folder / "FunctionChat-Dialog.jsonl") for turn in dialog["turns"]]
    for item in rows(folder / "FunctionChat-CallDecision.jsonl") + turns:
        messages, truth = item.get("query") or item["input_messages"], item["ground_truth"]
        row = {"lang": "ko", "label": True, "shown": [m["content"] for m in messages if m["role"] != "assistant"]}
        if item["type_of_output"] == "completion":
            yield Result.of(row | {"kind": "FunctionChat answers", "reply": truth["content"]})
        for call in truth.get("tool_calls") or ():
            for value in json.loads(call["function"]["arguments"]).values():
                if parts_of(str(value), None):
                    yield Result.of(row | {"kind": "FunctionChat arguments", "value": value})


if __name__ == "__main__":
    report(__doc__, "values", labelled, functionchat)
