"""Reads the tools that a team already has: Python functions, a provider's JSON, or an MCP server's list."""

import asyncio
import inspect
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_camel

from fake_tools.python_files import load_module
from fake_tools.values import Json, as_list, brief, unknown
from simulator.errors import BadInput
from simulator.models.base import Declaration
from simulator.settings import is_url
from simulator.sources.files import read_bytes, read_json

_HOLDERS = ("tools", "functions", "functionDeclarations", "function_declarations", "function", "result")
_SCHEMAS = ("parameters", "parametersJsonSchema", "parameters_json_schema", "inputSchema", "input_schema")
_COUNT = re.compile("(?:min|max)(?:Items|Length|Properties)")


@dataclass
class Found:
    tools: list[Declaration] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # each with the reason


def read_tools(source: str) -> Found:
    named = re.fullmatch(r"(.*\.py):(\w+)", source)
    path = Path(named[1] if named else source).expanduser()
    is_file = os.access(path, os.F_OK)  # unlike Path.exists, it takes a command line of any length
    if is_file and path.suffix.lower() == ".py":
        found = _from_python(path, named[2] if named else None)
    elif is_file and (path.suffix.lower() == ".json" or not shutil.which(source)):
        _from_json(read_json(path), path, found := Found())
    else:
        found = Found(_from_server(source))
    if not found.tools:
        raise BadInput("; ".join(["no tools were found there", *found.left_out]))
    return found


def _from_server(source: str) -> list[Declaration]:
    from simulator.live.mcp_client import command_words, list_tools

    with suppress(ValueError):  # list_tools says what is wrong with the line
        if not (is_url(source) or any(map(shutil.which, command_words(source)[:1]))):
            raise BadInput(f"{source}: there is no such file or command")
    return asyncio.run(list_tools(source))


def _from_json(value: Json, where: object, found: Found) -> None:
    for item in as_list(value):
        if not isinstance(item, dict):
            raise BadInput(f'{where}: a tool is an object with "name" and "parameters"; got {brief(item)}')
        if holder := next((key for key in _HOLDERS if isinstance(item.get(key), dict | list)), None):
            _from_json(item[holder], where, found)
        elif isinstance(name := item.get("name"), str) and name:
            schema: Json = next((item[key] for key in _SCHEMAS if item.get(key)), {})
            if not isinstance(schema, dict):
                raise BadInput(f"{where}: the parameters of {name} are not a JSON Schema object")
            found.tools.append(Declaration(name, str(item.get("description") or ""), _json_schema(schema)))
        else:
            found.left_out.append(f"{brief(item)} is not a function with a name")


def _json_schema(schema: Json) -> Json:
    """Gemini's own dialect has STRING for string, `nullable`, counts as text and, from its SDK, keys in snake case."""
    if not isinstance(schema, dict):
        return schema
    made: dict[str, Json] = {}
    for written, value in schema.items():
        key = to_camel(written) if "_" in written else written
        if key in ("properties", "$defs") and isinstance(value, dict):
            made[key] = {name: _json_schema(part) for name, part in value.items()}
        elif key in ("items", "anyOf"):
            parts = [_json_schema(part) for part in as_list(value)]
            made[key] = parts if isinstance(value, list) else parts[0]
        elif key == "type" and isinstance(value, str):
            made[key] = [value.lower(), "null"] if schema.get("nullable") else value.lower()
        elif key == "enum" and schema.get("nullable") and isinstance(value, list) and None not in value:
            made[key] = [*value, None]
        elif _COUNT.fullmatch(key) and isinstance(value, str) and value.isdecimal():
            made[key] = int(value)
        elif key not in ("nullable", "propertyOrdering") and (value is not None or key == "const"):
            made[key] = value
    return made


def _from_python(path: Path, name: str | None) -> Found:
    from langchain_core.utils.function_calling import convert_to_openai_function

    content = read_bytes(path)
    try:
        module = load_module(path.resolve(), str(hash(content)))
    except (Exception, SystemExit) as error:
        raise BadInput(f"{path} cannot be imported: {type(error).__name__}: {error}") from None
    found = Found()
    for tool in _candidates(vars(module), name, path):
        try:
            _from_json(convert_to_openai_function(tool), path, found)
        except Exception as error:  # pydantic and LangChain each have their own, for a signature that is no schema
            reason = str(error).partition("\n")[0].partition(". ")[0]
            found.left_out.append(f"{getattr(tool, '__name__', None) or getattr(tool, 'name', tool)}: {reason}")
    return found


def _candidates(members: dict[str, Any], name: str | None, path: Path) -> Iterator[Any]:
    """What is named; or else the file's own list of tools; or else its LangChain tools and public functions."""
    from langchain_core.tools import BaseTool

    if name and name not in members:
        raise BadInput(f"{path}: {unknown('name', name, (key for key in members if not key.startswith('_')))}")
    listed = members[name] if name else members.get("tools", members.get("TOOLS"))
    if name or (isinstance(listed, list | tuple) and listed):
        yield from listed if isinstance(listed, list | tuple) else [listed]
        return
    public = {id(value): value for key, value in members.items() if not key.startswith("_") and key != "main"}
    wrapped = [value for value in public.values() if isinstance(value, BaseTool)]
    inside = [getattr(tool, key, None) for tool in wrapped for key in ("func", "coroutine")]
    for value in public.values():
        own_function = inspect.isfunction(value) and value.__module__ == members["__name__"] and value not in inside
        if own_function or isinstance(value, BaseTool):
            yield value
