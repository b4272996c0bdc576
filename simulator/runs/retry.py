"""Sets up a run that tries another run's errors again."""

import shutil
from pathlib import Path

from graders.events import End, Event, ModelAside, ModelTurn
from simulator.review.decisions import carry_decisions
from simulator.runs import lines
from simulator.runs.create import create_run
from simulator.runs.folder import INTERRUPTED, Run


def create_retry(parent: Run, out: Path) -> Run:
    """A run that stands where its parent would, had it been interrupted just before each of its errors."""
    info = parent.info
    cases = list(parent.cases.values())
    run = create_run(
        cases, info.settings, out, model=info.model, scripted=info.scripted, parent=parent, about=info.about
    )
    (run.path / INTERRUPTED).mkdir()
    kept = set()
    for result in parent.results():
        old, new = parent.files(result.key), run.files(result.key)
        new.copy_exchanges(old)
        if result.verdict in ("ERROR", "NOT_RUN"):
            tries = [*old.earlier_tries(), old.events()]
            spoilt = _users_slip(tries[-1])
            for number, events in enumerate(tries, 1):
                lines.append(new.earlier_try(number), [event for event in events if _is_sound(event, spoilt)])
        else:
            shutil.copyfile(old.transcript, new.transcript)
            run.save_result(result)
            kept.add(result.key)
    carry_decisions(parent, run, kept)
    return run


def _users_slip(events: list[Event]) -> str | None:
    """The request at which the simulated user broke the episode, if it did."""
    if not any(isinstance(e, End) and e.problem and e.problem.kind == "user_error" for e in events):
        return None
    return next((e.request for e in reversed(events) if isinstance(e, ModelAside) and e.purpose == "user"), None)


def _is_sound(event: Event, spoilt: str | None) -> bool:
    return not (isinstance(event, ModelTurn | ModelAside) and (event.response.problem or event.request == spoilt))
