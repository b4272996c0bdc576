"""A case or a world as the data of a scenario file: `world_as_data(world) | {"cases": [case_as_data(case)]}` loads."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel

from fake_tools.python_files import PythonFunction
from fake_tools.values import Json
from graders.case import LONE_AGENT, Agent, Case, World
from simulator.sources.format import CaseSpec, SuiteSpec

_FIRST = ("description", "parameters", "when")  # as is a check's own key


def as_written(value: Json) -> Json:
    """Any part of a case, such as a check, with only the keys that were given."""
    if isinstance(value, PythonFunction):
        return f"{value.file.as_posix()}:{value.name}"
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        given = [name for name in fields if name in value.model_fields_set]
        given.sort(key=lambda name: name not in (getattr(type(value), "name", None), *_FIRST))
        return {fields[name].alias or name: as_written(getattr(value, name)) for name in given}
    if isinstance(value, dict):
        return {key: as_written(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_written(item) for item in value]
    return value.isoformat() if isinstance(value, datetime) else value


def _not_default(spec: type[BaseModel], source: Case | World, keys: Iterable[str]) -> dict[str, Json]:
    values = {key: getattr(source, key) for key in keys}
    return {key: as_written(value) for key, value in values.items() if value != spec.model_fields[key].default}


def case_as_data(case: Case) -> dict[str, Json]:
    """Whole in itself: the suite's `now`, `context`, `limits` and `always` are in it."""
    data = _not_default(CaseSpec, case, CaseSpec.model_fields)
    if not case.context:
        data.pop("context", None)
    if isinstance(case.user, list) and len(case.user) == 1:
        data["user"] = case.user[0]
    return data


def world_as_data(world: World) -> dict[str, Json]:
    data = _not_default(SuiteSpec, world, (key for key in SuiteSpec.model_fields if key in World.model_fields))
    lone = world.agents.get(LONE_AGENT)
    if lone and len(world.agents) == 1 and lone == Agent(instructions=lone.instructions, tools=list(world.tools)):
        del data["agents"]
        return ({"instructions": lone.instructions} if lone.instructions else {}) | data
    return data
