"""From cases and settings to a run that is ready to be played."""

from collections.abc import Sequence
from pathlib import Path

from fake_tools.values import Json
from graders.case import Case
from simulator.errors import BadInput
from simulator.models.names import ModelName
from simulator.runs.cast import Cast, completed
from simulator.runs.create import create_run
from simulator.runs.folder import Run
from simulator.settings import Settings, Sweep


def settings_from(**given: Json) -> Settings:
    """A replay is set up as its record was, and episodes that share a service do not overlap, unless told otherwise."""
    model = ModelName.of(given.get("model", ""))
    if model.kind == "replay":
        recorded = Run(Path(model.rest).expanduser()).info.settings
        if recorded.agent_is_elsewhere:
            raise BadInput("That run's agent lives elsewhere, so there is no model to replay.")
        if recorded.agent and not given.get("agent"):
            raise BadInput(
                "That run was made with a Python agent, and a replay runs no code that only a run folder names. "
                f"Add --agent {recorded.agent}"
            )
        given = {name: getattr(recorded, name) for name in ("seed", "repeats", "live")} | given
        if (sweep := given.get("sweep")) and (was := recorded.sweep):
            given["sweep"] = Sweep(sweep.kinds or was.kinds, sweep.tools or was.tools, sweep.save)
    # A Python agent's own model client is shared too, and cannot serve several event loops at once.
    own_client = not (model.kind or Settings(**given).agent_is_elsewhere) and given.get("agent")
    if given.get("live") or own_client:
        given = {"concurrency": 1} | given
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
    if settings.live and all(case.stage != "live" or cast.obstacle(case) for case in cases):
        why = cast.obstacle(cases[0]) or "it is a single decision, which runs no tool"
        raise BadInput(f"No selected case can run at the live stage. Case '{cases[0].id}': {why}.")
    model, not_sent = cast.label, cast.model.not_sent
    run = create_run(cases, cast.settings, out, model=model, scripted=cast.scripted, not_sent=not_sent, about=about)
    return run, cast
