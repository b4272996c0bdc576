"""Keeps a sweep's failing forks as ordinary cases."""

from pathlib import Path

from graders.case import Case
from simulator.authoring.as_data import case_as_data, world_as_data
from simulator.authoring.yaml_text import to_yaml
from simulator.errors import BadInput
from simulator.runs.folder import Run, file_stem
from simulator.runs.stored_cases import world_hash


def save_failing_forks(run: Run, folder: Path) -> None:
    """One new file for each world, holding that world too, so that it runs wherever it is put."""
    failing: dict[tuple[str, str], list[Case]] = {}
    for result in run.results():
        case = run.case(result.key)
        if case.fork_of and result.verdict == "FAIL":
            failing.setdefault((case.suite, world_hash(case.world)), []).append(case)
    for (suite, world), cases in failing.items():
        data = {"suite": f"{suite}-forks-{run.info.id}", **world_as_data(cases[0].world)}
        path = folder / f"{run.info.id}-{file_stem(suite, world)}.yaml"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path.write_text(to_yaml(data | {"cases": list(map(case_as_data, cases))}), encoding="utf-8")
        except OSError as error:
            raise BadInput(f"cannot write {path}: {error.strerror}") from None
