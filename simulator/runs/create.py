"""Starts a run folder."""

import getpass
import hashlib
import itertools
import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from pathlib import Path

from fake_tools.values import Json, digest
from graders.case import Case
from simulator.errors import BadInput
from simulator.runs.folder import EXCHANGES, INFO, RESULTS, TRANSCRIPTS, Run
from simulator.runs.lines import write_json
from simulator.runs.records import FORMAT, RunInfo, SuiteInfo
from simulator.runs.stored_cases import case_spec, save_cases
from simulator.settings import Settings


@cache
def code_hash() -> str:
    """Of the code that runs and grades, the same on every system."""
    root, total = Path(__file__).parents[2], hashlib.sha256()
    for package in ("fake_tools", "graders", "simulator"):
        for file in sorted((root / package).rglob("*.py"), key=Path.as_posix):
            total.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return total.hexdigest()


def user_name() -> str:
    with suppress(OSError, KeyError, ImportError):  # a container's user may have no name
        return getpass.getuser()
    return "unknown"


def _command() -> str:
    """Another program's arguments may hold its secrets, so only its name is kept."""
    program = Path(sys.argv[0] if sys.argv else "")
    ours = program.stem == "turnsim" or program.parts[-2:] == ("simulator", "__main__.py")
    return os.fsencode(shlex.join(["turnsim", *sys.argv[1:]]) if ours else program.stem).decode(errors="replace")


def _suites(cases: Sequence[Case]) -> list[SuiteInfo]:
    grouped: dict[str, list[Case]] = {}
    for case in cases:
        grouped.setdefault(case.suite, []).append(case)
    return [
        SuiteInfo(
            name,
            members[0].version,
            digest([digest(case_spec(case)) for case in members]),
            sorted({case.evaluation for case in members}),
            [case.id for case in members],
        )
        for name, members in grouped.items()
    ]


def _new_folder(out: Path, now: datetime) -> Path:
    """Names sort by time, also within one second."""
    out.mkdir(parents=True, exist_ok=True)
    stamp = now.strftime("%Y%m%dT%H%M%SZ")
    for number in itertools.count(1):
        with suppress(FileExistsError):
            folder = out / (stamp if number == 1 else f"{stamp}-{number:03}")
            folder.mkdir()
            break
    return folder


def create_run(
    cases: Sequence[Case],
    settings: Settings,
    out: Path,
    *,
    model: str,
    scripted: bool,
    not_sent: Sequence[str] = (),
    parent: Run | None = None,
    regraded: Settings | None = None,
    about: dict[str, Json] | None = None,
) -> Run:
    """`model` is what the reports call the agent's model."""
    now = datetime.now(UTC)
    try:
        folder = _new_folder(out, now)
        for name in (TRANSCRIPTS, EXCHANGES):
            (folder / name).mkdir()
        (folder / RESULTS).touch()
        save_cases(folder, cases)
        info = RunInfo(
            format=FORMAT,
            id=folder.name,
            created=now.isoformat(timespec="seconds"),
            runner=user_name(),
            command=_command(),
            model=model,
            scripted=scripted,
            seed=settings.seed,
            settings=settings,
            not_sent=parent.info.not_sent if parent else list(not_sent),
            suites=_suites(cases),
            graders=sorted({inner.name for case in cases for check in case.checks for _, inner in check.nested()}),
            product_version=version("turnsim"),
            code_hash=code_hash(),
            parent=parent.info.id if parent else None,
            regraded=regraded,
            about=about or {},
        )
        # Last, so that a folder with a run.json is a whole one.
        write_json(folder / INFO, info)
    except OSError as error:
        raise BadInput(f"cannot write a run under {out}: {error.strerror}") from None
    run = Run(folder)
    run.cases = {(case.suite, case.id): case for case in cases}
    return run
