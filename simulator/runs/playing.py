"""Plays a run's episodes in this process."""

import asyncio
import gc
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from graders.case import Case
from graders.checks.base import CheckResult
from graders.events import Event, ModelAside, ModelTurn, Tokens
from graders.grade import verdict_of
from simulator.episodes.episode import Actor, Episode
from simulator.episodes.play import Roles, play, settle
from simulator.episodes.tape import Tape
from simulator.episodes.user import ScriptedUser
from simulator.errors import BadInput, RunStopped
from simulator.runs import lines
from simulator.runs.cast import Cast
from simulator.runs.folder import EpisodeFiles, Run
from simulator.runs.records import Key, Result


def result_of(case: Case, trial: int, events: Sequence[Event], checks: list[CheckResult], **more: object) -> Result:
    responses = [
        event.response
        for event in events
        if (isinstance(event, ModelTurn) and event.request)
        or (isinstance(event, ModelAside) and event.purpose == "agent")
    ]
    counted = [response.tokens for response in responses if response.tokens]
    return Result.of(
        case,
        trial,
        verdict_of(checks),
        checks=checks,
        tokens=Tokens(sum(tokens.input for tokens in counted), sum(tokens.output for tokens in counted)),
        latency_ms=round(sum(response.latency_ms for response in responses), 1),
        model_calls=len(responses),
        model_versions=sorted({response.model_version for response in responses} - {""}),
        **more,
    )


async def play_episode(run: Run, cast: Cast, key: Key) -> Result:
    """From the start, through the real graph; whatever is on record is played back, not asked for again."""
    case, files = run.case(key), run.files(key)
    roles = cast.roles(case, key.trial)
    if roles is None:
        return Result.of(case, key.trial, "NOT_RUN", note=cast.why_not(case))
    tape = cast.tape(key)
    tries = files.start_afresh()
    for events in tries:
        tape.load(events)
    for other in case.reuses:  # an outage that another fork met says nothing about this one
        tape.load(event for event in run.files(key._replace(case=other)).events() if not _is_outage(event))
    episode, checks = await play(case, roles, key.trial, run.info.seed, tape, files)
    requests = len(files.exchanges()) if tries else episode.log.requests
    return result_of(case, key.trial, episode.log.events, checks, requests=requests, transcript=files.name)


def _is_outage(event: Event) -> bool:
    problem = event.response.problem if isinstance(event, ModelTurn | ModelAside) else None
    return problem is not None and problem.kind == "provider_error"


class _AlreadyOnDisk(EpisodeFiles):
    """A transcript that only a judge adds to."""

    def __init__(self, run: Path, key: Key) -> None:
        super().__init__(run, key)
        lines.drop_torn_line(Path(self.transcript))
        self.stored = self.events()

    def save_events(self, events: list[Event]) -> None:
        super().save_events([event for event in events if event.seq >= len(self.stored)])


async def grade_episode(run: Run, cast: Cast, key: Key) -> Result:
    """What a regrade does in place of playing."""
    case, files = run.case(key), _AlreadyOnDisk(run.path, key)
    if not files.stored:
        return Result.of(case, key.trial, "NOT_RUN", note="not regraded: the regrade was cut short as it began")
    judge = cast.judge and cast.judge.for_episode(case, key.trial)
    roles = Roles(Actor(cast.model), judge=judge, judge_name=cast.judge_name)
    episode = Episode(case, key.trial, roles.actor, ScriptedUser(case, []), run.info.seed, Tape(), files)
    episode.log.events += files.stored
    checks = await settle(episode, roles)
    episode.log.save()
    return result_of(case, key.trial, episode.log.events, checks, requests=episode.log.requests, transcript=files.name)


async def play_episodes(run: Run, cast: Cast, keys: Sequence[Key], on_result: Callable[[Result], None]) -> None:
    """Several at a time. What stops the run is left in `cast.throttle.stopped`, once all that was paid for is saved."""

    async def work(queue: Iterable[Key]) -> None:
        try:
            for key in queue:
                if cast.throttle.stopped:
                    return
                on_result(await (grade_episode if run.info.regraded else play_episode)(run, cast, key))
                await asyncio.sleep(0)  # a scripted episode never waits, and Ctrl-C is noticed only in a wait
        except (BadInput, RunStopped) as stop:
            cast.throttle.stop(stop)
        except OSError as error:
            cast.throttle.stop(cannot_write(error))

    queue = iter(keys)
    await asyncio.gather(*(work(queue) for _ in range(min(cast.settings.concurrency, len(keys)))))


def calm_collector() -> None:
    """Only for a process of our own: what is loaded by now stays, so the collector need not keep walking it."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def cannot_write(error: OSError) -> RunStopped:
    return RunStopped(f"Cannot write the run: {error.strerror}.")
