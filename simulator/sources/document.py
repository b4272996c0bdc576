"""A scenario file with all that it names read in: includes, `$file` values, tables and Python functions."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from fake_tools.python_files import PythonFunction
from fake_tools.spec import Misfit
from fake_tools.state import overlay
from fake_tools.values import Json, Keys, as_list, dotted, unknown
from simulator.errors import BadInput
from simulator.sources.files import read_json
from simulator.sources.format import SuiteSpec
from simulator.sources.tables import TABLE_SUFFIXES
from simulator.sources.yaml_file import Place, Places, read_yaml

MAX_INCLUDES = 100
MAX_PROBLEMS_SHOWN = 10
EXTENDED = ("always", "cases")  # lists that a file adds to; every other list is replaced
MERGED = ("state", "context", "limits")  # where `$replace` may stand, whether or not there is anything to replace
YAML_SUFFIXES = (".yaml", ".yml")
_WAYS_TO_ANSWER = ({"returns", "effects"}, {"error"}, {"responses"}, {"python"})


class Table(NamedTuple):
    """A file whose rows are cases."""

    path: Path
    encoding: str | None


class Document:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        """`encoding` is that of the tables which name none."""
        self.path = path
        self.name = path.stem  # of the suite, unless the file gives one
        self.tables: list[Table] = []
        self._encoding = encoding
        self.places = Places()
        self.data: dict[str, Json] = {}
        self.files: dict[Path, dict[str, Json]] = {}  # those read, the included ones first
        self._values: dict[Path, Json] = {}
        self._read(path, [])

    @classmethod
    def of_table(cls, table: Table, world: Path) -> "Document":
        """The table's rows take the place of any cases that the world file has."""
        document = cls(world)
        document.name, document.tables, document.data["cases"] = table.path.stem, [table], []
        return document

    @property
    def has_cases(self) -> bool:
        return bool(self.data.get("cases") or self.tables)

    @property
    def parts(self) -> set[Path]:
        """The other files that it is made of."""
        return {path.resolve() for path in (*self.files, *self._values)} - {self.path.resolve()}

    def place(self, at: Keys) -> Place:
        roots = [self.data] if at and at[0] in EXTENDED else reversed(self.files.values())
        found = max((self.places.find(root, at) for root in roots), key=lambda pair: pair[0])
        return found[1] or Place(self.path, 1)

    def refusal(self, problems: Iterable[Misfit]) -> BadInput:
        """One message for all the problems. A fault in a shared anchor is told once."""
        lines = {(self.place(p.at), str(p)): self._keys_to(p.at) for p in problems}
        told = [f"{place}: {where and where + ': '}{message}" for (place, message), where in lines.items()]
        more = [f"… and {len(told) - MAX_PROBLEMS_SHOWN} more"] if len(told) > MAX_PROBLEMS_SHOWN else []
        return BadInput("\n".join(told[:MAX_PROBLEMS_SHOWN] + more))

    def _keys_to(self, at: Keys) -> str:
        if at[:1] != ("cases",):
            return dotted(at)
        # Nobody wrote the keys that a table's row became.
        return dotted(at[2:]) if self.place(at).file.resolve() in self.files else ""

    def _read(self, path: Path, including: list[Path]) -> None:
        data = read_yaml(path, self.places)
        if not isinstance(data, dict):
            raise BadInput(
                f"{path}:1: {'the file is empty' if data is None else 'expected a mapping'}; it needs `cases`"
            )
        lines = self.places.of(data)
        if data.get("format", 1) != 1:
            raise BadInput(f"{lines['format']}: this turnsim reads format 1, not {data['format']}; upgrade turnsim")
        for key in data:
            if key not in SuiteSpec.model_fields:
                raise BadInput(f"{lines[key]}: {unknown('key', key, SuiteSpec.model_fields)}")
        for name in as_list(data.get("include") or []):
            other = self._beside(lines["include"], name)
            if other.resolve() in (chain := [*including, path.resolve()]):
                raise BadInput(f"{lines['include']}: {name} includes itself")
            if len(self.files) + len(chain) > MAX_INCLUDES:
                raise BadInput(f"{lines['include']}: more than the limit of {MAX_INCLUDES} included files")
            if other.resolve() not in self.files:
                self._read(other, chain)
        self._resolve(data)
        self.files[path.resolve()] = data
        self._give_way(data)
        for key, value in data.items():
            if key in EXTENDED and isinstance(value, list) and isinstance(earlier := self.data.get(key), list):
                joined = self.data[key] = earlier + value
                self.places.of(joined).update(self.places.of(earlier))
                self.places.of(joined).update({len(earlier) + i: at for i, at in self.places.of(value).items()})
            elif value is not None:
                self.data[key] = overlay(self.data.get(key), value) if key in (*self.data, *MERGED) else value
        self.places.of(self.data).update(lines)

    def _give_way(self, data: dict[str, Json]) -> None:
        """Of keys that exclude each other, those of the including file win."""
        for own, other in (("agents", "instructions"), ("instructions", "agents")):
            if data.get(own):
                self.data.pop(other, None)
        earlier, later = self.data.get("tools"), data.get("tools")
        if isinstance(earlier, dict) and isinstance(later, dict):
            self.data["tools"] = {name: _yielding(tool, later.get(name)) for name, tool in earlier.items()}

    def _beside(self, place: Place, name: Json) -> Path:
        path = place.file.parent / str(name).replace("\\", "/")
        if not path.is_file():
            neighbours = (other.name for other in path.parent.glob("*.*")) if path.parent.is_dir() else ()
            raise BadInput(f"{place}: {unknown('file', name, neighbours)}")
        return path

    def _resolve(self, data: dict[str, Json]) -> None:
        """Paths are relative to the file that holds them, so they are followed before files are merged."""
        self._take_tables(data)
        cases = [case for case in as_list(data.get("cases")) if isinstance(case, dict)]
        for holder in (data, *cases):
            for key in holder.keys() & {"state", "context"}:
                holder[key] = self._with_files(holder[key])
        tools = data["tools"].values() if isinstance(data.get("tools"), dict) else ()
        checks = _checks_in([data.get("always"), *(case.get("expect") for case in cases)])
        for part in (*tools, data.get("live_state"), *checks):
            if isinstance(part, dict) and not isinstance(part.get("python"), PythonFunction | None):
                part["python"] = self._function(str(part["python"]), self.places.of(part)["python"])

    def _take_tables(self, data: dict[str, Json]) -> None:
        """Rows become cases only once the whole world is known."""
        listed = as_list(data.get("cases"))
        named = {index: item for index, item in enumerate(listed) if isinstance(item, dict) and "$table" in item}
        for item in named.values():
            place = self.places.of(item)["$table"]
            path = self._beside(place, item["$table"])
            if item.keys() - {"$table", "encoding"} or path.suffix.lower() not in TABLE_SUFFIXES:
                raise BadInput(f"{place}: $table names a CSV, XLSX or JSON file, and only `encoding` stands beside it")
            self.tables.append(Table(path, str(item["encoding"]) if item.get("encoding") else self._encoding))
        if named:
            kept = [index for index in range(len(listed)) if index not in named]
            data["cases"] = [listed[index] for index in kept]
            self.places.of(data["cases"]).update(enumerate(self.places.of(listed)[index] for index in kept))

    def _with_files(self, value: Json) -> Json:
        if isinstance(value, dict) and "$file" in value:
            place = self.places.of(value)["$file"]
            path = self._beside(place, value["$file"])
            if len(value) > 1 or path.suffix.lower() not in (".json", *YAML_SUFFIXES):
                raise BadInput(f"{place}: $file stands alone in its mapping, and names a JSON or YAML file")
            if path not in self._values:
                is_json = path.suffix.lower() == ".json"
                self._values[path] = read_json(path) if is_json else read_yaml(path, Places())
            return self._values[path]
        if isinstance(value, dict):
            return {key: self._with_files(item) for key, item in value.items()}
        return [self._with_files(item) for item in value] if isinstance(value, list) else value

    def _function(self, reference: str, place: Place) -> PythonFunction:
        try:
            function = PythonFunction.find(reference, place.file.parent)
        except ValueError as error:
            raise BadInput(f"{place}: {error}") from None
        try:
            function.load()
        except (Exception, SystemExit) as error:
            raise BadInput(f"{place}: {function.blame(error)}") from None
        return function


def _yielding(tool: Json, later: Json) -> Json:
    """The tool, less its way of answering if the later definition has another."""
    if isinstance(tool, dict) and isinstance(later, dict):
        unused = [way for way in _WAYS_TO_ANSWER if way.isdisjoint(later)]
        if len(unused) < len(_WAYS_TO_ANSWER):
            return {key: value for key, value in tool.items() if not any(key in way for way in unused)}
    return tool


def _checks_in(value: Json) -> Iterator[dict[str, Json]]:
    if isinstance(value, list):
        for item in value:
            yield from _checks_in(item)
    elif isinstance(value, dict):
        yield value
        yield from _checks_in([value.get("any_of"), value.get("recovers")])
