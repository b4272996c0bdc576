"""What in a tool menu makes a model choose the wrong tool, or fill it in wrongly."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from rapidfuzz import fuzz, utils

from fake_tools.contracts import Tool
from fake_tools.values import Json, as_list
from graders.case import Case, World
from simulator.selfcheck.calls import words_in

MANY_TOOLS = 20
ALIKE = 80  # of 100, with the words of both descriptions sorted

_SAYS_WHEN = re.compile(
    r"\b(?:use[ds]?|when(?:ever)?|if|unless|only|before|after|first|instead|not for|call (?:it|this)|for \w+ing)\b"
    r"|때|경우|사용|용도|[쓴씁]|쓰[세지는]|[전후뒤]에|먼저|대신|[으하되려다이]면",
    re.I,
)
_GIVES_EXAMPLE = re.compile(r"e\.g\.|example|such as|\blike\b|\bform(?:at)?\b|예[:)를시 ]|형식|\d|[A-Z]-?X{2}", re.I)
_OPTION = r"""['"`]?[\w-]+['"`]?"""
_LISTS_OPTIONS = re.compile(
    rf"\b(?:one of|either)\b|중 ?(?:하나|택)|(?:^|[:(] ?){_OPTION}(?:(?:, | ?[|/] ?){_OPTION})*"
    rf"(?:,? or | 또는 | ?\| ?|, {_OPTION}, ){_OPTION}[.)]?$",
    re.I,
)
_OPEN_ENDED = re.compile(r"e\.g\.|example|such as|etc|예[:)]|등\b", re.I)
_FINITE_NAMES = {"status", "type", "kind", "category", "mode", "priority", "unit", "units", "severity", "direction"}


def advise(cases: Sequence[Case]) -> list[str]:
    """For the tools of one suite, whose cases share a world."""
    world = cases[0].world
    menus = {(agent, tuple(case.offered_to(agent))) for case in cases for agent in world.agents}
    found = [f"{name}: {advice}" for name, tool in world.tools.items() for advice in _on_tool(tool)]
    found += [advice for agent, tools in sorted(menus) for advice in _on_menu(agent, tools, world)]
    return list(dict.fromkeys(found))


def _on_menu(agent: str, tools: Sequence[str], world: World) -> Iterator[str]:
    if len(tools) > MANY_TOOLS:
        yield f"{agent} has {len(tools)} tools. Models choose worse among very many; share them out among agents."
    texts = {tool: utils.default_process(world.tools[tool].description) for tool in tools}
    paired: set[str] = set()  # so that a family of similar tools gets a line each, not a line a pair
    for one, other in combinations(filter(texts.get, texts), 2):
        if other not in paired and fuzz.token_sort_ratio(texts[one], texts[other], score_cutoff=ALIKE):
            paired.add(other)
            yield f"{one} and {other}: their descriptions overlap. Say in each what sets it apart."


def _on_tool(tool: Tool) -> Iterator[str]:
    if not tool.description.strip():
        yield "it has no description. Say what it does and when to use it."
    elif not _SAYS_WHEN.search(tool.description):
        yield "its description does not say when to use it."
    if tool.parameters.get("properties") and "required" not in tool.parameters:
        yield "it has no `required`, so a call with no arguments is valid. Write `required: []` if that is meant."
    if tool.all_effects and tool.allow is True and not tool.confirm:
        yield "it writes and has no gate. Add `confirm: true` or `allow`."
    for name, schema in _arguments(tool.parameters):
        if schema.keys() & {"enum", "const", "oneOf", "anyOf", "$ref"}:
            continue
        words, description = words_in(name), str(schema.get("description", "")).strip()
        if words[-1:] in (["id"], ["ids"]):
            if not (schema.keys() & {"examples", "example"} or _GIVES_EXAMPLE.search(description)):
                yield f"{name} is an id with no example. Show its form in its description."
        elif "string" in as_list(schema.get("type", "string")):
            finite = _LISTS_OPTIONS.search(description) or _FINITE_NAMES.intersection(words[-1:])
            if finite and not _OPEN_ENDED.search(description):
                yield f"{name} seems to take one of a few values, and has no `enum`."


def _arguments(schema: Json) -> Iterator[tuple[str, dict[str, Json]]]:
    """Each argument at any depth. A list is described by its own schema together with its items'."""
    for name, part in schema.get("properties", {}).items():
        if isinstance(part, dict):
            merged = part | part["items"] if isinstance(part.get("items"), dict) else part
            yield name, merged
            yield from _arguments(merged)
