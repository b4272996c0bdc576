"""Which cases a BFCL run takes, and the record of where they came from."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from fake_tools.values import unknown
from graders.case import Case
from simulator.errors import BadInput
from simulator.public.bfcl import catalog
from simulator.public.bfcl.cases import GRADERS, Grader, load_category
from simulator.public.downloads import DataFile, DataFolder
from simulator.runs.folder import INFO, Run
from simulator.runs.lines import write_json
from simulator.sources.load import select

MANIFEST, SUBSET = "SOURCE-MANIFEST.json", "SUBSET.json"
INSTRUCTOR = "instructor_baseline"


class About(Struct, kw_only=True):
    """What a BFCL run adds to run.json. Its reports and its manifest rest on this and the run's cases alone."""

    benchmark: str = "bfcl"
    evaluation: str = "bfcl_subset"
    scope: str  # full_30, smoke_3, categories_N for whole categories, or cases_N where --case narrowed it
    run_for: str  # instructor_baseline, or a team's name
    grader: str
    source: str = catalog.SOURCE
    categories: dict[str, int]  # those that the cases were drawn from, each with its size
    files: list[DataFile]

    @classmethod
    def of(cls, run: Run) -> "About":
        try:
            return msgspec.convert(run.info.about, cls)
        except msgspec.ValidationError as error:
            raise BadInput(f"{run.path / INFO}: this file is damaged: about: {error}") from None


def data_folder(given: Path | None) -> DataFolder:
    return DataFolder("bfcl-v3", given)


def named_categories(names: Sequence[str]) -> list[str]:
    wanted = {name.strip().lower().replace("-", "_") for name in names}
    for name in sorted(wanted - {"all", *catalog.CATEGORIES}):
        raise BadInput(
            f"{unknown('category', name, catalog.CATEGORIES)}. Give all, or: {', '.join(catalog.CATEGORIES)}"
        )
    return [category for category in catalog.CATEGORIES if wanted & {category, "all"}]


def choose(
    folder: DataFolder,
    categories: Sequence[str] = (),
    smoke: bool = False,
    ids: Sequence[str] = (),
    grader: Grader | None = None,
    team: str | None = None,
) -> tuple[list[Case], About]:
    """With no category, the course subset."""
    grader = grader or ("official" if categories else "course")
    if smoke and categories:
        raise BadInput("--smoke runs three cases of the course subset, so it does not go with --category.")
    if team is not None and not team.strip():
        raise BadInput("--team needs a name.")
    wanted: dict[str, Sequence[str] | None] = dict.fromkeys(named_categories(categories))
    wanted = wanted or dict(catalog.SMOKE if smoke else catalog.SUBSET)
    if grader == "course" and (beyond := [name for name in wanted if not catalog.course_applies(name)]):
        raise BadInput(f"The course grader expects one right call or none, so it cannot grade {', '.join(beyond)}.")
    loaded = [case for name, some in wanted.items() for case in load_category(folder, name, grader, some)]
    try:
        cases = select(loaded, ids)
    except BadInput as error:
        raise BadInput(f"{error}. --case picks among the course subset, or among the cases of --category.") from None
    kind = "cases" if len(cases) < len(loaded) else "categories" if categories else "smoke" if smoke else "full"
    return cases, About(
        scope=f"{kind}_{len(cases)}",
        run_for=team.strip() if team else "" if categories else INSTRUCTOR,
        grader=GRADERS[grader].name,
        categories={name: catalog.files_of(name)[0].rows for name in wanted},
        files=[file for name in wanted for file in catalog.files_of(name)],
    )


def write_manifest(folder: Path, cases: Sequence[Case], about: About) -> None:
    """SOURCE-MANIFEST.json and SUBSET.json."""
    selected = {name: [case.id for case in cases if case.type == name] for name in about.categories}
    common = {"source": about.source, "revision": about.files[0].revision}
    write_json(folder / MANIFEST, common | {"files": about.files, "selected_ids": selected})
    write_json(folder / SUBSET, common | {"scope": about.scope, "count": len(cases), "selected_ids": selected})
