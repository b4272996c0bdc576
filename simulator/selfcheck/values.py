"""Values that a careless agent might really use: valid for the tool, and wrong for the case."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from fake_tools.matchers import OPERATORS, matches
from fake_tools.state import changed
from fake_tools.values import Json, Keys, as_list, as_text, is_number, leaves, same
from graders.case import CLOCK_START, Case
from graders.checks.calls import Never
from graders.checks.custom import AnyOf
from graders.events import UserMessage
from graders.transcript import CallMade, Transcript
from simulator.selfcheck.calls import answer_to, figures, name_at, schema_at, told, words_in

_SETS_OF_VALUES = {"$one_of", "$gte", "$lte"}


def wrong_value(call: CallMade, at: Keys, value: Json, seen: Transcript) -> tuple[Json, dict[str, Json]] | None:
    """Another value for one place in a call, with the arguments that result."""
    tool = seen.case.world.tools[call.tool]
    right = [value, *(matcher for matcher in _allowed(seen.case, name_at(at)) if matches(matcher, value))]
    taken = [leaf for place, leaf in leaves(call.args) if isinstance(at[-1], int) and place[:-1] == at[:-1]]
    for other in _others(value, schema_at(tool.parameters, at), call, seen):
        respelt = isinstance(other, str) and isinstance(value, str) and other.casefold() == value.casefold()
        if not (respelt or other in taken or any(matches(matcher, other) for matcher in right)):
            args = changed(call.args, "set", at, other)
            if not tool.arguments.problems(args):
                return other, args
    return None


def _allowed(case: Case, name: str) -> Iterator[Json]:
    """Where a case lists several right values for a name, its author has said that none of them is a flaw."""
    for check in case.expect:
        if not isinstance(check, Never):
            for key, matcher in _entries(check.model_dump(exclude_unset=True)):
                lists_values = isinstance(matcher, dict) and matcher and matcher.keys() <= _SETS_OF_VALUES
                if key == name and lists_values:
                    yield matcher
        if isinstance(check, AnyOf):
            values = [item for key, item in _entries(check.model_dump(exclude_unset=True)) if key == name]
            yield {"$one_of": values}


def _entries(value: Json) -> Iterator[tuple[Json, Json]]:
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield key, item
            yield from _entries(item)


def _others(value: Json, schema: dict[str, Json], call: CallMade, seen: Transcript) -> Iterator[Json]:
    """What the agent was shown comes first: `grounded` catches the rest without any help from the case."""
    if isinstance(value, bool):
        yield not value
        return
    yield from schema.get("enum", ())
    shown = [seen.case.context, *(answer_to(earlier) for earlier in seen.calls if earlier.seq < call.response)]
    for source in shown:
        yield from _siblings(value, source)
    mentioned = figures(told(seen, call.seq))
    if is_number(value):
        asked = (figure for message in seen.of(UserMessage) for figure in figures(message.text))
        yield from (int(figure) for figure in asked if figure.isdigit() and len(figure) == len(str(value)))
        yield from (value + 1, value - 1, value * 2, value // 2)
        return
    yield from (figure for figure in mentioned if _shape(figure) == _shape(value))
    yield from _siblings(value, seen.start_state)
    yield from _neighbours(value)


def _shape(text: str) -> str:
    return re.sub(r"\d", "0", text)


def _siblings(value: Json, source: Json) -> Iterator[Json]:
    """What stands where the value does: the other keys or items, or the same field of the other records."""
    if not isinstance(source, dict | list):
        return
    items = list(source.values() if isinstance(source, dict) else source)
    if isinstance(source, dict) and isinstance(value, str) and value in source:
        yield from source
    if isinstance(source, list) and any(same(item, value) for item in items):
        yield from (item for item in items if type(item) is type(value))
    records = [item for item in items if isinstance(item, dict)]
    for field in dict.fromkeys(key for record in records for key, item in record.items() if same(item, value)):
        yield from (record[field] for record in records if type(record.get(field)) is type(value))
    for item in items:
        yield from _siblings(value, item)


def _neighbours(text: str) -> Iterator[str]:
    """The next day, the next hour, the next id; for a name, another name."""
    with suppress(ValueError, OverflowError):
        if re.match(r"\d{4}-\d\d-\d\d", text):
            yield (date.fromisoformat(text[:10]) + timedelta(days=1)).isoformat() + text[10:]
    if time := re.fullmatch(r"(\d\d?)(:\d\d.*)", text):
        yield f"{(int(time[1]) + 1) % 24:02}{time[2]}"
    for digit in reversed(list(re.finditer(r"[0-9]", text))[-2:]):
        yield f"{text[: digit.start()]}{(int(digit[0]) + 1) % 10}{text[digit.end() :]}"
    name = "Riverside" if text.isascii() else "새봄"
    if part := re.fullmatch(r"(\S*[/\\])?[^\s/\\.@]+([.@][^\s/\\]+)?", text):
        if part[1] or part[2]:
            yield f"{part[1] or ''}{name.lower()}{part[2] or ''}"
        elif text.isupper():
            yield name.upper()[: len(text)]
    yield name


def made_up_arguments(tool: str, seen: Transcript, pinned: Json = None) -> dict[str, Json]:
    """Arguments for a call that the reference never makes. `pinned` is a matcher that they should satisfy."""
    schema = seen.case.world.tools[tool].parameters
    args: dict[str, Json] = _made_up(tool, {**schema, "type": "object"}, seen)
    if isinstance(pinned, dict):
        for name, matcher in pinned.items():
            if name not in OPERATORS:
                guess = _made_up(name, schema_at(schema, (name,)), seen)
                options: list[Json] = [*(leaf for _, leaf in leaves(matcher)), guess, *_neighbours(as_text(guess))]
                options += [step for bound in options if is_number(bound) for step in (bound + 1, bound - 1)]
                fitting = (o for option in (matcher, *options) for o in (option, [option]) if matches(matcher, o))
                args[name] = next(fitting, guess)
    return args


def _made_up(name: str, schema: dict[str, Json], seen: Transcript) -> Json:
    kind = as_list(schema.get("type", "string"))[0]
    if kind == "object":
        return {key: _made_up(key, schema_at(schema, (key,)), seen) for key in schema.get("required", ())}
    if kind == "array":
        return [_made_up(name.removesuffix("s"), schema_at(schema, (0,)), seen)]
    if choices := schema.get("enum"):
        return choices[0]
    if kind == "boolean":
        return True
    asked = " ".join(message.text for message in seen.of(UserMessage))
    if kind in ("integer", "number"):
        low, high = schema.get("minimum", 1), schema.get("maximum", float("inf"))
        return next((int(n) for n in figures(asked) if n.isdigit() and len(n) < 10 and low <= int(n) <= high), low)
    return _made_up_text(name, schema, asked, seen.case)


def _made_up_text(name: str, schema: dict[str, Json], asked: str, case: Case) -> str:
    """What the user named, if it looks like this argument; else what the world or the schema has for it."""
    known = [
        item
        for source in (case.context, case.start_state)
        for key, entry in _entries(source)
        if key in (name, f"{name}s", f"{name.removesuffix('_id')}s")
        for item in (entry if isinstance(entry, dict | list) else [entry])
        if isinstance(item, str)
    ]
    known += [*map(as_text, as_list(schema.get("examples", []))), *figures(str(schema.get("description", "")))]
    words = {*words_in(name), schema.get("format")}
    if words & {"date", "day", "날짜"}:
        known.append(((case.now or CLOCK_START) + timedelta(days=1)).date().isoformat())
    if words & {"time", "시간"}:
        known.append("10:00")
    named = [figure for figure in figures(asked) if not figure.isdigit()]
    shapes = set(map(_shape, known))
    fitting = [*(item for item in known if item in asked), *(item for item in named if _shape(item) in shapes)]
    return next(iter([*fitting, *known, *(named if "id" in words else ())]), asked[:40] or name)
