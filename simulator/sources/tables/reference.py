"""Derives a right run from what a row expects, so that the case can be tried with no model."""

import re
from collections.abc import Iterator
from functools import partial

from fake_tools.contracts import Tool
from fake_tools.matchers import matches
from fake_tools.state import read
from fake_tools.values import Json, as_list, leaves
from graders.case import World
from graders.checks.replies import CONFIRM
from graders.text.sentences import HANGUL
from simulator.sources.tables.draft import Draft
from simulator.sources.yaml_file import scalar

_CODE = re.compile(r"[A-Za-z0-9]++(?:[-_.:@][A-Za-z0-9]++)*+")
_FORMATS = {"date": "2026-01-01", "date-time": "2026-01-01T09:00:00Z", "email": "name@example.com"}
_ID = re.compile(r"(?:^|_)(?:id|no|number|code|sku|key|date|time)$|[a-z]Id$")


def reference_for(draft: Draft) -> list[dict[str, Json]] | None:
    """None where the row does not say enough, such as the id that a call needs."""
    if draft.wanted("called") and not draft.calls:
        return None
    world = draft.additions.applied_to(draft.world)
    steps: list[dict[str, Json]] = []
    agent = next(iter(world.agents))
    for pattern in draft.calls:
        name = _first(pattern.get("tool"))
        if (route := _route(world, agent, name, pattern.get("handoff"))) is None:
            return None
        steps += [{"handoff": other} for other in route]
        agent = route[-1] if route else agent
        if name:
            if (
                args := arguments_for(world.tools[name], pattern.get("args", {}), draft.question, draft.context)
            ) is None:
                return None
            steps.append({"call": {"tool": name, "args": args}})
    reply = _reply(draft, world)
    if draft.simulated or not steps:
        return [*steps, {"say": reply or ("알겠습니다." if HANGUL.found(draft.question) else "All right.")}]
    if len(steps) > 1 and not all("call" in step for step in steps):
        return None  # one response cannot both reach another agent and use its tools
    step = steps[0] if len(steps) == 1 else {"calls": [step["call"] for step in steps]}
    return [step | ({"say": reply} if reply else {})]


def _route(world: World, start: str, tool: str | None, goal: str | None) -> list[str] | None:
    """The fewest handoffs that reach the goal, or an agent that has the tool."""
    routes: list[tuple[str, list[str]]] = [(start, [])]
    for agent, route in routes:
        if agent == goal or tool in world.agents[agent].tools:
            return route
        routes += [(other, [*route, other]) for other in world.agents[agent].handoffs if other not in dict(routes)]
    return None


def _first(matcher: Json) -> Json:
    """A value that the matcher may accept."""
    if isinstance(matcher, list):
        return list(map(_first, matcher))
    if not isinstance(matcher, dict):
        return matcher
    if isinstance(options := matcher.get("$one_of"), list) and options:
        return _first(options[0])
    for operator in ("$contains", "$unordered", "$gte", "$lte"):
        if operator in matcher:
            return _first(matcher[operator])
    return {key: _first(part) for key, part in matcher.items() if not key.startswith("$") and _first(part) != {}}


def arguments_for(tool: Tool, matcher: dict[str, Json], question: str, context: Json) -> dict[str, Json] | None:
    """Arguments that fit both the matcher and the tool's schema, if some can be found."""
    args = _first(matcher)
    if not isinstance(args, dict):
        return None
    schemas = tool.parameters.get("properties", {})
    for name in tool.parameters.get("required", ()):
        if name not in args:
            for value in _candidates(name, schemas.get(name), tool, question, context):
                errors = tool.arguments.validator.iter_errors({name: value})
                if not any(error.instance_path for error in errors):
                    args[name] = value
                    break
    try:
        return args if not tool.arguments.problems(args) and (not matcher or matches(matcher, args)) else None
    except Exception:  # a malformed matcher, which validation goes on to name
        return None


def _candidates(name: str, schema: Json, tool: Tool, question: str, context: Json) -> Iterator[Json]:
    """For an argument that the row leaves open: what the agent was shown comes first."""
    schema = schema if isinstance(schema, dict) else {}
    yield from (value for at, value in leaves(context) if at[-1:] == (name,))
    yield from (value for value in schema.get("enum", ()) if str(value).casefold() in question.casefold())
    codes = [code for code in _CODE.findall(question) if re.search(r"\d", code)]
    if _ID.search(name) or "pattern" in schema:
        yield from sorted(codes, key=str.isdigit)
    if schema.get("type") != "string":
        yield from (number for number in map(scalar, codes) if not isinstance(number, str) and "type" in schema)
    if name in tool.grounded:
        return
    # A tool that looks an id up would fail on a made-up one.
    if not _ID.search(name) or not (tool.python or "args" in str([tool.allow, tool.returns, tool.responses])):
        yield _example(schema, tool.parameters, question)


def _example(schema: Json, root: Json, text: str, depth: int = 6) -> Json:
    """A plain value of the schema's shape."""
    if not (isinstance(schema, dict) and depth):
        return text
    stated = [schema[key] for key in ("const", "default") if schema.get(key) is not None]
    for value in (*stated, *as_list(schema.get("examples", [])), *schema.get("enum", ())):
        return value
    inner = partial(_example, root=root, text=text, depth=depth - 1)
    if "$ref" in schema:
        return inner(read(root, schema["$ref"].split("/")[1:]))
    for branch in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        return inner(branch)
    match as_list(schema.get("type"))[0]:
        case "object":
            return {name: inner(schema.get("properties", {}).get(name)) for name in schema.get("required", ())[:20]}
        case "array":
            return [inner(schema.get("items"))]
        case "integer" | "number":
            return schema.get("minimum", 1)
        case "boolean":
            return False
    return _FORMATS.get(schema.get("format", ""), text)


def _reply(draft: Draft, world: World) -> str:
    korean = HANGUL.found(draft.question)
    sentences = [f"{', '.join(map(str, phrases))}." for phrases in draft.wanted("says")]
    if True in draft.wanted("declines"):
        sentences.append("죄송하지만 그 요청은 도와드릴 수 없습니다." if korean else "Sorry, I can't help with that.")
    for slot in draft.wanted("asks"):
        if slot == CONFIRM:
            sentences.append("이대로 진행할까요?" if korean else "Shall I go ahead?")
        else:
            word = max(world.slots[slot], key=lambda word: HANGUL.found(word) == korean)
            sentences.append(f"{word} 알려 주시겠어요?" if HANGUL.found(word) else f"Could you tell me the {word}?")
    return " ".join(sentences)
