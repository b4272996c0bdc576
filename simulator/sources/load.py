"""Finds the cases that a command names."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from fake_tools.values import nfc, unknown
from graders.case import Case
from simulator.errors import BadInput
from simulator.sources.document import YAML_SUFFIXES, Document
from simulator.sources.suites import build_suite


def scenario_files(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.suffix.lower() in YAML_SUFFIXES)
    return sorted(path for path in found if not any(part.startswith(".") for part in path.relative_to(folder).parts))


def _in_folder(folder: Path) -> Iterator[Document]:
    """Its suites. A file that another one includes or reads is part of that one."""
    documents, refused = [], {}
    for path in scenario_files(folder):
        try:
            documents.append(Document(path))
        except BadInput as error:
            refused[path.resolve()] = error
    parts = {part for document in documents for part in document.parts}
    for path, refusal in refused.items():
        if path not in parts:
            raise refusal
    return (document for document in documents if "cases" in document.data and document.path.resolve() not in parts)


def load_cases(paths: Iterable[Path], world: Path | None = None, encoding: str | None = None) -> list[Case]:
    cases: dict[tuple[str, str], Case] = {}
    read: set[Path] = set()
    for path in paths:
        documents = list(_in_folder(path)) if path.is_dir() else [Document(path)]
        if not any(document.data.get("cases") for document in documents):
            raise BadInput(f"{path}: no cases here; a suite is a YAML file with `cases`")
        for document in documents:
            if document.path.resolve() not in read:
                read.add(document.path.resolve())
                for case in build_suite(document):
                    if (twin := cases.setdefault((case.suite, case.id), case)) is not case:
                        raise BadInput(
                            f"{case.origin}: suite '{case.suite}' has a case '{case.id}' at {twin.origin} too"
                        )
    return list(cases.values())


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
