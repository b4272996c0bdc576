"""Finds the cases that a command names."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fake_tools.values import as_list, nfc, unknown
from graders.case import Case
from simulator.errors import BadInput
from simulator.sources.document import YAML_SUFFIXES, Document, Table
from simulator.sources.files import parse_json, read_bytes, read_text
from simulator.sources.suites import build_suite
from simulator.sources.tables import TABLE_SUFFIXES


def scenario_files(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.suffix.lower() in YAML_SUFFIXES)
    return sorted(path for path in found if not any(part.startswith(".") for part in path.relative_to(folder).parts))


def _in_folder(folder: Path, encoding: str | None) -> Iterator[Document]:
    """Its suites. A file that another one includes or reads is part of that one."""
    documents, refused = [], {}
    for path in scenario_files(folder):
        try:
            documents.append(Document(path, encoding))
        except BadInput as error:
            refused[path.resolve()] = error
    parts = {part for document in documents for part in document.parts}
    for path, refusal in refused.items():
        if path not in parts:
            raise refusal
    return (document for document in documents if "cases" in document.data and document.path.resolve() not in parts)


def _is_table(path: Path) -> bool:
    """JSON is also YAML, so a .json file may be a whole suite."""
    if path.suffix.lower() == ".json" and path.is_file():
        with suppress(BadInput):
            data = parse_json(read_text(path), path)
            if isinstance(data, dict) and "cases" in data:
                cases = [case for case in as_list(data["cases"]) if isinstance(case, dict)]
                return not (
                    "include" in data or isinstance(data.get("tools"), dict) or any("expect" in c for c in cases)
                )
    return path.suffix.lower() in TABLE_SUFFIXES and not path.is_dir()


def _documents(path: Path, world: Path | None, encoding: str | None) -> dict[Path, Document]:
    """By the file that holds their cases."""
    if _is_table(path):
        if world is None:
            read_bytes(path)  # a path that is mistyped is the first thing to mend
            raise BadInput(
                f"{path}: a table holds only cases; name the YAML file that has the tools: --with WORLD.yaml"
            )
        return {path.resolve(): Document.of_table(Table(path, encoding), world)}
    documents = list(_in_folder(path, encoding)) if path.is_dir() else [Document(path, encoding)]
    if not any(document.has_cases for document in documents):
        raise BadInput(
            f"{path}: no cases here; a suite is a YAML file with `cases`, and a table is run as TABLE --with WORLD.yaml"
        )
    return {document.path.resolve(): document for document in documents}


def load_cases(paths: Iterable[Path], world: Path | None = None, encoding: str | None = None) -> list[Case]:
    paths = list(paths)
    documents = {file: found for path in paths for file, found in _documents(path, world, encoding).items()}
    if world and not any(map(_is_table, paths)):
        raise BadInput("--with gives the tools for a table, and no CSV, XLSX or JSON table is named")
    return distinct(case for document in documents.values() for case in build_suite(document))


def distinct(cases: Iterable[Case]) -> list[Case]:
    """Refuses two cases that a run could not tell apart."""
    found: dict[tuple[str, str], Case] = {}
    for case in cases:
        if (twin := found.setdefault((case.suite, case.id), case)) is not case:
            raise BadInput(f"{case.origin}: suite '{case.suite}' has a case '{case.id}' at {twin.origin} too")
    return list(found.values())


def select(cases: Sequence[Case], ids: Sequence[str] = (), tags: Sequence[str] = ()) -> list[Case]:
    """The cases that have one of the ids (`ID` or `SUITE/ID`), if any are given, and one of the tags."""

    def names(case: Case) -> set[str]:
        return {nfc(case.id), nfc(f"{case.suite}/{case.id}")}

    def labels(case: Case) -> set[str]:
        return set(map(nfc, case.tags))

    for what, wanted, has in (("case", ids, names), ("tag", tags, labels)):
        if asked := set(map(nfc, wanted)):
            known = {name for case in cases for name in has(case)}
            for name in sorted(asked - known):
                raise BadInput(f"No case selected: {unknown(what, name, sorted(known))}")
            cases = [case for case in cases if has(case) & asked]
    return list(cases)
