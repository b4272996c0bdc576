"""YAML into plain JSON data, remembering the line of every key and item.

PyYAML parses; the values are built here because its own constructor follows YAML 1.1 (`no` is false, `10:30` is 630),
lets a duplicate key win silently, and has no limit on nesting or on what aliases expand to.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from fake_tools.values import MAX_DEPTH, Json, Keys, unknown
from simulator.errors import BadInput
from simulator.sources.files import read_text

MAX_EXPANDED = 50_000_000  # characters that a file's aliases may add
_WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]{0,99})|0x[0-9a-fA-F]{1,64}|0o[0-7]{1,64}")
_FLOAT = re.compile(r"(?![-+]?[0-9]+$)[-+]?(\.[0-9]+|(0|[1-9][0-9]*)(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


class Place(NamedTuple):
    file: Path
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Places:
    """Where each key or item of the containers read so far was written."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Json, dict[Any, Place]]] = {}  # holding the container keeps its id its own

    def of(self, container: Json) -> dict[Any, Place]:
        return self._known.setdefault(id(container), (container, {}))[1]

    def find(self, root: Json, path: Keys) -> tuple[int, Place | None]:
        """The place of the deepest part of the path that is known, and how deep that is."""
        depth, place = 0, None
        for level, key in enumerate(path, 1):
            if key in (root if isinstance(root, dict) else range(len(root)) if isinstance(root, list) else ()):
                if found := self.of(root).get(key):
                    depth, place = level, found
                root = root[key]
        return depth, place


def scalar(text: str) -> Json:
    """An unquoted scalar by YAML 1.2, except that a number with a leading zero is text."""
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text, 0)
    return float(text) if _FLOAT.fullmatch(text) and math.isfinite(float(text)) else text


class _Built(NamedTuple):
    value: Json
    size: int  # about its length when written out
    depth: int


class _Builder:
    def __init__(self, path: Path, events: Iterator[Any], places: Places) -> None:
        self.path, self.events, self.places = path, events, places
        self.anchors: dict[str, _Built] = {}
        self.expanded = 0

    def place(self, event: Any) -> Place:
        return Place(self.path, event.start_mark.line + 1)

    def refuse(self, event: Any, why: str) -> BadInput:
        return BadInput(f"{self.place(event)}: {why}")

    def build(self, event: Any, level: int) -> _Built:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refuse(event, unknown("anchor", event.anchor, self.anchors))
            built = self.anchors[str(event.anchor)]
            self.expanded += built.size
            if self.expanded > MAX_EXPANDED:
                raise self.refuse(event, f"aliases expand to more than the limit of {MAX_EXPANDED:,} characters")
            level += built.depth
        if level > MAX_DEPTH:
            raise self.refuse(event, f"nested deeper than the limit of {MAX_DEPTH} levels")
        if isinstance(event, yaml.AliasEvent):
            return built
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self.refuse(event, f"the tag {event.tag} is not supported; put text that starts with ! in quotes")
        if isinstance(event, yaml.ScalarEvent):
            built = _Built(event.value if event.style or event.tag else scalar(event.value), len(event.value) + 8, 0)
        else:
            built = self.mapping(level) if isinstance(event, yaml.MappingStartEvent) else self.sequence(level)
        if event.anchor:
            self.anchors[event.anchor] = built
        return built

    def sequence(self, level: int) -> _Built:
        items: list[Json] = []
        lines, size, depth = self.places.of(items), 8, 0
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            lines[len(items)] = self.place(event)
            item = self.build(event, level + 1)
            items.append(item.value)
            size, depth = size + item.size, max(depth, item.depth)
        return _Built(items, size, depth + 1)

    def mapping(self, level: int) -> _Built:
        pairs: dict[str, Json] = {}
        own: set[str] = set()
        lines, size, depth = self.places.of(pairs), 8, 0
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.build(event, level + 1).value
            if isinstance(key, dict | list):
                raise self.refuse(event, 'a key must be text; a template needs quotes, as in "{{ args.id }}"')
            key = event.value if isinstance(event, yaml.ScalarEvent) else str(key)  # JSON's keys are text
            if key in own:
                first = f", first given on line {lines[key].line}" if key in lines else ""
                raise self.refuse(event, f"duplicate key '{key}'{first}")
            own.add(key)
            item = self.build(written := next(self.events), level + 1)
            size, depth = size + item.size + len(key), max(depth, item.depth)
            if key == "<<" and not event.style:
                self.merge(pairs, item.value, event)
            else:
                as_written = level == 0 and key == "version" and isinstance(written, yaml.ScalarEvent)  # 1.10
                pairs[key], lines[key] = written.value if as_written else item.value, self.place(event)
        return _Built(pairs, size, depth + 1)

    def merge(self, pairs: dict[str, Json], sources: Json, event: Any) -> None:
        for source in sources if isinstance(sources, list) else [sources]:
            if not isinstance(source, dict):
                raise self.refuse(event, "<< takes a mapping or a list of mappings")
            for key, value in source.items():
                if key not in pairs:
                    pairs[key], self.places.of(pairs)[key] = value, self.places.of(source)[key]


_HINTS = {
    r"^ *\t": "indent with spaces, not tabs",
    r"^```": "remove the ``` lines around the text",
    r"(?:^ *-?|:)[\u00a0\u3000]": "there is a no-break or full-width space here or just above; type a plain one",
}


def _hint(lines: list[str]) -> str:
    """What pasting commonly leaves, and the parser's words do not show."""
    return next((f"; {hint}" for sign, hint in _HINTS.items() if any(re.search(sign, line) for line in lines)), "")


def read_yaml(path: Path, places: Places) -> Json:
    text = read_text(path)
    builder = _Builder(path, yaml.parse(text, yaml.CSafeLoader), places)
    documents = []
    try:
        for event in builder.events:
            if isinstance(event, yaml.DocumentStartEvent):
                if (document := builder.build(next(builder.events), 0).value) is not None:
                    documents.append(document)
                if len(documents) > 1:
                    raise builder.refuse(event, "a second YAML document starts here; a file holds one")
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        began = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        number = mark.line if mark else 0
        hint = _hint(text.split("\n")[max(number - 1, 0) : number + 1])
        raise BadInput(f"{path}:{number + 1}: broken YAML: {error.problem}{began}{hint}") from None
    except yaml.reader.ReaderError as error:
        number = text.encode().count(b"\n", 0, error.position) + 1
        raise BadInput(f"{path}:{number}: broken YAML: {error.reason}") from None
    return documents[0] if documents else None
