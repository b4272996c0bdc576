"""From cases and settings to a run that is ready to be played."""

from collections.abc import Sequence
from pathlib import Path

from fake_tools.values import Json
from graders.case import Case
from simulator.errors import BadInput
from simulator.runs.cast import Cast, completed
from simulator.runs.create import create_run
from simulator.runs.folder import Run
from simulator.settings import Settings


def settings_from(**given: Json) -> Settings:
    """A replay has the seed and the repeats of its record, unless others are given."""
    if (model := given.get("model", "")).startswith("replay:"):
        recorded = Run(Path(model.removeprefix("replay:")).expanduser()).info.settings
        given = {"seed": recorded.seed, "repeats": recorded.repeats} | given
    return Settings(**given)


def staged(case: Case, live: bool) -> Case:
    """A single decision runs no tool, so it is the same with or without a real service."""
    if case.stage == "live" or (live and case.stage == "simulated"):
        return case.changed(stage="live", evaluation="team_e2e")
    return case


def start_run(
    cases: Sequence[Case], settings: Settings, out: Path, about: dict[str, Json] | None = None
) -> tuple[Run, Cast]:
    """All bad input is refused before the folder is made."""
    if not cases:
        raise BadInput("No case selected.")
    cases = [staged(case, settings.live) for case in cases]
    cast = Cast(completed(settings), cases)
    return create_run(cases, cast.settings, out, model=cast.label, scripted=cast.scripted, about=about), cast
