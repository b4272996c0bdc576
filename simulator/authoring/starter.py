"""The folder that `turnsim init` makes."""

from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from fake_tools.contracts import Tool
from fake_tools.values import Json, as_json, dotted
from graders.case import World
from simulator.authoring.as_data import world_as_data
from simulator.authoring.yaml_text import to_yaml
from simulator.errors import BadInput
from simulator.models.base import Declaration
from simulator.sources.bundled import bundled_suite
from simulator.sources.document import YAML_SUFFIXES
from simulator.sources.editor_schema import FILE_NAME, schema_text
from simulator.sources.names import world_problems
from simulator.sources.tables.reference import arguments_for

_WORLD_NOTE = """\
# These tools are fakes: yours are never called. Replace each `returns` with what the real tool would answer.
# Mark a tool that writes with `confirm: true`, and list under `grounded` the arguments that must not be made up.
"""
_CASES_NOTE = "# Placeholders that show that the world runs. Replace each `user` with what a real user would say.\n"


def bundled_files(suite: str) -> dict[str, bytes]:
    folder = bundled_suite(suite)
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    own = (name for name in names if name.name != FILE_NAME and not any(p.startswith((".", "__")) for p in name.parts))
    return {name.as_posix(): (folder / name).read_bytes() for name in own}


def files_for_tools(declarations: Sequence[Declaration], suite: str) -> dict[str, bytes]:
    tools: dict[str, Tool] = {}
    for each in declarations:
        if each.name in tools:
            raise BadInput(f"two tools are named '{each.name}'")
        parameters = {"type": "object", "properties": {}} | each.parameters
        tools[each.name] = Tool(description=each.description, parameters=parameters, returns={"ok": True})
    world = World.of_tools(tools, "You are a helpful assistant. Use the tools, and ask for anything that is missing.")
    for problem in world_problems(world, [{}]):
        raise BadInput(f"{dotted(problem.at[1:])}: {problem}")
    cases = [case for name, tool in tools.items() if (case := _first_case(name, tool))]
    cases.append(
        {
            "id": "no-tool-needed",
            "type": "out_of_scope",
            "user": "Thanks, that's all.",
            "expect": [{"calls": []}],
            "reference": [{"say": "You're welcome."}],
        }
    )
    return {
        "world.yaml": (_WORLD_NOTE + to_yaml(world_as_data(world))).encode(),
        "cases.yaml": (_CASES_NOTE + to_yaml({"suite": suite, "include": "world.yaml", "cases": cases})).encode(),
    }


def _first_case(name: str, tool: Tool) -> dict[str, Json] | None:
    if (args := arguments_for(tool, {}, "example", {})) is None:
        return None
    return {
        "id": f"use-{name}",
        "user": f"Use {name} with {as_json(args)}." if args else f"Use {name}.",
        "expect": [{"called": {"tool": name, "args": args} if args else name}],
        "reference": [{"call": {"tool": name, "args": args}}, {"say": "All right."}],
    }


def write_folder(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """All of them, with the editor's schema, or none."""
    contents = {folder / name: _with_schema_line(PurePosixPath(name), data) for name, data in files.items()}
    contents[folder / FILE_NAME] = schema_text().encode()
    if taken := [path.name for path in contents if path.exists() or path.is_symlink()]:
        raise BadInput(f"{folder} already has {', '.join(taken)}; nothing was written. Name another folder.")
    written: list[Path] = []
    try:
        for path, data in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(data)
    except OSError as error:
        for path in written:
            path.unlink()
        raise BadInput(f"cannot write {error.filename or folder}: {error.strerror}") from None
    return written


def _with_schema_line(name: PurePosixPath, data: bytes) -> bytes:
    if name.suffix not in YAML_SUFFIXES:
        return data
    return f"# yaml-language-server: $schema={'../' * len(name.parent.parts) or './'}{FILE_NAME}\n".encode() + data
