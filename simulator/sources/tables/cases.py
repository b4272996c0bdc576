"""Turns a table's rows into case data, for the validation that all cases go through."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from fake_tools.state import overlay
from fake_tools.values import Json, as_list, as_text, brief, is_number, nfc, unknown
from graders.case import Evaluation, World
from graders.checks.patterns import named_by
from simulator.errors import BadInput
from simulator.sources.tables import JSON_SUFFIXES, TEXT_SUFFIXES, WORKBOOK_SUFFIXES
from simulator.sources.tables.actions import MOST_WORDS, expect_action, forbid_action
from simulator.sources.tables.cells import Expected, expected_calls, is_nothing, items, spelt_as, structured
from simulator.sources.tables.csv_file import read_csv
from simulator.sources.tables.draft import Draft
from simulator.sources.tables.headers import CALL_COLUMNS, squashed
from simulator.sources.tables.json_file import read_json
from simulator.sources.tables.reference import reference_for
from simulator.sources.tables.rows import Row, check_size
from simulator.sources.yaml_file import Place

_STAGES = {
    "decision_only": "decisiononly|decision|결정|판단",
    "simulated": "simulated|simulation|mock|mocked|시뮬레이션|모의",
    "live": "live|e2e",
}
_TYPES = {squashed(name): name for name in ("single", "multi_step", "missing_information", "failure", "out_of_scope")}
_BETWEEN_PHRASES = r"[;\n]|(?<!\d),|,(?!\d)"  # 1,000 is one
_NO_REVIEW = re.compile("false|auto|automatic|automated|자동|불필요")
_ANY_REVIEW = re.compile("true|yes|y|o|manual|human|required|수동|사람|필요")


class TableCase(NamedTuple):
    place: Place
    data: dict[str, Json]
    world: World


def _rows(path: Path, encoding: str | None) -> Iterator[Row]:
    suffix = path.suffix.lower()
    if suffix in WORKBOOK_SUFFIXES:
        from simulator.sources.tables.xlsx_file import read_xlsx

        return read_xlsx(path)
    if suffix not in (*TEXT_SUFFIXES, *JSON_SUFFIXES):
        raise BadInput(f"{path}: a table is CSV, TSV, XLSX, JSON or JSON Lines; save it as one of these")
    return (read_json if suffix in JSON_SUFFIXES else read_csv)(path, encoding)


def table_cases(path: Path, encoding: str | None, world: World, context: Json) -> Iterator[TableCase]:
    """`context` is the suite's, over which a row's is laid."""
    number = 0
    for number, row in enumerate(_rows(path, encoding), 1):
        check_size(row.place, number)  # of all sheets together
        try:
            data, draft = _case(row.cells, world, context)
        except ValueError as error:
            raise BadInput(f"{row.place}: {error}") from None
        name = as_text(row.cells.get("id", "")) or f"{path.stem}-{number}"
        yield TableCase(row.place, {"id": name, **data}, draft.additions.applied_to(world))
    if not number:
        raise BadInput(f"{path}: the table has no cases")


def _case(cells: dict[str, Json], world: World, shared_context: Json) -> tuple[dict[str, Json], Draft]:
    cells = {name: nfc(cell) if isinstance(cell, str) else cell for name, cell in cells.items()}
    question = cells["question"]
    if question == "" or not (isinstance(question, str) or is_number(question)):
        raise ValueError(
            "this row has no question" if question == "" else f"the question is not text: {brief(question)}"
        )
    _check_evaluation(cells.get("evaluation", ""))
    data = {"user": as_text(question), **_labels(cells), **_setting(cells, world, shared_context)}
    offered = [name for name in data.get("tools", world.tools) if name in world.tools]
    column = next((name for name in CALL_COLUMNS if name in cells), "")
    expected = expected_calls(cells.get(column, ""), cells.get("arguments", ""), column, world)
    tools = [name for call in expected.patterns for name in named_by(call.get("tool")) if name in world.tools]
    for name in set(tools).difference(offered):
        raise ValueError(f"{name} is expected, but is not among the available tools")
    responding = {name for name in offered if world.tools[name].responds}
    runnable = responding.issuperset(tools or offered)
    data["stage"] = _stage(cells.get("stage", "")) or ("simulated" if runnable else "decision_only")

    exact = column == "expected_calls" or (bool(column) and not expected.patterns)
    context = overlay(shared_context, data["context"]) if "context" in data else shared_context
    draft = Draft(world, data["user"], context, offered, [*expected.patterns], exact, data["stage"] != "decision_only")
    _expect_calls(expected, draft)
    _expect_replies(cells, draft)
    return data | {"expect": draft.checks, "reference": reference_for(draft)}, draft


def _check_evaluation(cell: Json) -> None:
    """It is read and not kept: how the run is made decides what its results count as."""
    if cell != "" and squashed(as_text(cell)) not in map(squashed, get_args(Evaluation)):
        raise ValueError(f"{unknown('evaluation', as_text(cell), get_args(Evaluation))}. A rubric goes under `review`")


def _labels(cells: dict[str, Json]) -> dict[str, Json]:
    tags = [tag for column in ("tags", "category") for tag in items(cells.get(column, ""), column)]
    kind = cells.get("type", "")
    kind = _TYPES.get(squashed(as_text(kind)), kind)
    return {key: value for key, value in {"type": kind, "tags": tags}.items() if value not in ("", [])}


def _setting(cells: dict[str, Json], world: World, shared_context: Json) -> dict[str, Json]:
    data: dict[str, Json] = {}
    context = structured(cells.get("context", ""), "context")
    if context not in ({}, []) and not is_nothing(context):
        # Prose must not replace the facts that the world's tools read.
        beside = isinstance(shared_context, dict) and shared_context and not isinstance(context, dict)
        data["context"] = {"situation": context} if beside else context
    if (cell := cells.get("available_tools", "")) != "":
        names = [] if is_nothing(cell) else items(cell, "available_tools")
        if not all(isinstance(name, str) for name in names):
            raise ValueError("available_tools lists names; `turnsim init --tools` makes a world file of definitions")
        data["tools"] = [spelt_as(name, world.tools) for name in names]
    return data


def _stage(cell: Json) -> Json:
    return next((stage for stage, names in _STAGES.items() if re.fullmatch(names, squashed(as_text(cell)))), cell)


def _expect_calls(expected: Expected, draft: Draft) -> None:
    if draft.exact:
        draft.expect(calls=expected.patterns)
    elif len(expected.patterns) == 1:
        draft.expect(called=expected.patterns[0])
    elif expected.patterns:
        draft.expect(**{"in_order" if expected.ordered else "any_order": expected.patterns})


def _actions(cell: Json, column: str) -> list[Json]:
    """A sentence keeps its commas."""
    listed = items(cell, column)
    if any(len(as_text(action).split()) > MOST_WORDS for action in listed):
        listed = items(cell, column, "\n")
    return [action for action in listed if not is_nothing(action) or squashed(action).startswith(("notool", "nocall"))]


def _expect_replies(cells: dict[str, Json], draft: Draft) -> None:
    for column, add in (("expected_response_action", expect_action), ("forbidden_actions", forbid_action)):
        for action in _actions(cells.get(column, ""), column):
            add(action, draft)
    for column in ("says", "never_says"):
        if phrases := [phrase for phrase in items(cells.get(column, ""), column, _BETWEEN_PHRASES) if phrase != "-"]:
            draft.expect(**{column: phrases})
    for rubric in map(as_text, as_list(structured(cells.get("review", ""), "review"))):
        if _ANY_REVIEW.fullmatch(squashed(rubric)):
            draft.expect(review="The agent's response is a right answer to the user's message.")
        elif not (is_nothing(rubric) or rubric == "{}" or _NO_REVIEW.fullmatch(squashed(rubric))):
            draft.expect(review=rubric)
