"""The resolved cases of a run, kept in its folder so that it can be regraded and audited anywhere."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import msgspec

from fake_tools.python_files import PythonFunction
from fake_tools.values import Json, digest
from graders.case import Case, World
from simulator.runs import lines

CASES, WORLDS, CODE = "cases.jsonl", "worlds.jsonl", "code"
_PLACES = {"origin", "lines"}
BY_NAME = {"python": lambda function: function.file.name}


def world_hash(world: World) -> str:
    """The same on every machine: where things were written is left out, and Python files count by their content."""
    if world_hash not in world.memo:
        world.memo[world_hash] = digest(world.model_dump(exclude_unset=True, exclude=_PLACES, context=BY_NAME))
    return str(world.memo[world_hash])


def case_spec(case: Case) -> dict[str, Json]:
    """All that the case says, as data to compare or hash, with its world's hash standing for the world."""
    spec = case.model_dump(mode="json", exclude_unset=True, exclude={"world", *_PLACES}, context=BY_NAME)
    return spec | {"world": world_hash(case.world)}


def save_cases(folder: Path, cases: Iterable[Case], known: Iterable[Case] = ()) -> None:
    """Each world is written once, however many cases share it."""

    def keep_copy(function: PythonFunction) -> str:
        copy = function.copy_in(folder / CODE)
        if not copy.exists():
            copy.parent.mkdir(parents=True)
            shutil.copyfile(function.file, copy)
        return str(function.file)

    context = {"python": keep_copy}
    saved = {world_hash(case.world) for case in known}
    worlds, records = [], []
    for case in cases:
        if (name := world_hash(case.world)) not in saved:
            saved.add(name)
            worlds.append({"hash": name, **case.world.model_dump(exclude_unset=True, context=context)})
        records.append(case.model_dump(exclude_unset=True, exclude={"world"}, context=context) | {"world": name})
    lines.append(folder / WORLDS, worlds)
    lines.append(folder / CASES, records)


def load_cases(folder: Path) -> list[Case]:
    context = {"code": folder / CODE}

    def world(line: bytes) -> tuple[str, World]:
        record = msgspec.json.decode(line, type=dict)
        return record.pop("hash", ""), World.model_validate(record, context=context)

    def case(line: bytes) -> Case:
        record = msgspec.json.decode(line, type=dict)
        if str(record.get("world")) not in worlds:
            raise ValueError(f"its world is not in {WORLDS}")
        return Case.model_validate(record | {"world": worlds[record["world"]]}, context=context)

    worlds = dict(lines.read(folder / WORLDS, world))
    return list(lines.read(folder / CASES, case))
