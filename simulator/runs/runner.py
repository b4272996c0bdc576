"""Plays the episodes that a run still lacks, and records each result."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence

from graders.case import Case
from graders.checks.base import CheckResult
from graders.events import Event, ModelAside, ModelTurn, Tokens
from graders.grade import verdict_of
from simulator.episodes.play import play
from simulator.errors import BadInput, RunStopped
from simulator.runs.cast import Cast
from simulator.runs.folder import Run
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
        lacking = "it has no reference" if cast.settings.model == "reference" else "the script has no line for it"
        return Result.of(case, key.trial, "NOT_RUN", note=lacking)
    tape = cast.tape(key)
    for events in (*files.start_afresh(), *(run.files(key._replace(case=other)).events() for other in case.reuses)):
        tape.load(events)
    episode, checks = await play(case, roles, key.trial, run.info.seed, tape, files)
    return result_of(case, key.trial, episode.log.events, checks, requests=episode.log.requests, transcript=files.name)


class Runner:
    def __init__(self, run: Run, cast: Cast, on_result: Callable[[Result], None] = lambda result: None) -> None:
        self.run, self.cast, self.on_result = run, cast, on_result
        self.done = {result.key for result in run.recorded()}
        self._stop: Exception | None = None

    def pending(self) -> Iterator[Key]:
        return (key for key in self.run.planned() if key not in self.done)

    async def finish(self) -> None:
        """Raises BadInput or RunStopped if the run had to stop; all that was paid for is on disk by then."""
        try:
            await self._play_all()
            if self.run.info.settings.sweep:
                from simulator.sweep.forks import missing_forks

                self.run.add_cases(missing_forks(self.run))
                await self._play_all()
        finally:
            await self.cast.close()

    async def _play_all(self) -> None:
        """In waves, because a case waits for those whose responses it reuses."""
        while ready := [key for key in self.pending() if self._can_start(key)]:
            await self._play(ready)
            if self._stop:
                raise self._stop

    def _can_start(self, key: Key) -> bool:
        return all(key._replace(case=other) in self.done for other in self.run.case(key).reuses)

    async def _play(self, keys: Sequence[Key]) -> None:
        queue = iter(keys)
        await asyncio.gather(*(self._work(queue) for _ in range(min(self.cast.settings.concurrency, len(keys)))))

    async def _work(self, queue: Iterable[Key]) -> None:
        try:
            for key in queue:
                if self._stop:
                    return
                result = await play_episode(self.run, self.cast, key)
                self.run.save_result(result)
                self.done.add(key)
                self.on_result(result)
        except (BadInput, RunStopped, OSError) as error:
            stop = RunStopped(f"Cannot write the run: {error.strerror}.") if isinstance(error, OSError) else error
            self._stop = self._stop or stop
            self.cast.throttle.stop(stop)


def expected_requests(cases: Iterable[Case]) -> tuple[int, int]:
    """A likely number and the most, retries and a judge aside. A reference tells how long a right run is."""
    likely = most = 0
    for case in cases:
        if not case.unusable:
            limit = 1 if case.stage == "decision_only" else case.limits.model_calls
            turns = len(case.user) + len(case.answers) if isinstance(case.user, list) else case.user.max_turns
            likely += min(len(case.reference) if case.reference else 3 * max(turns, 1), limit)
            most += limit
    return likely, most
