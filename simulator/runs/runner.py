"""Sees a run through: plays the episodes that it still lacks, and records each result."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from graders.case import Case
from simulator.runs.cast import Cast
from simulator.runs.folder import Run
from simulator.runs.playing import cannot_write, play_episodes
from simulator.runs.records import Key, Result


class Runner:
    """Use it inside `with run.writing()`."""

    def __init__(self, run: Run, cast: Cast, on_result: Callable[[Result], None] = lambda result: None) -> None:
        self.run, self.cast, self.on_result = run, cast, on_result
        self.done = {result.key for result in run.recorded()}

    def pending(self) -> Iterator[Key]:
        return (key for key in self.run.planned() if key not in self.done)

    async def finish(self) -> None:
        """Raises BadInput or RunStopped if the run had to stop; all that was paid for is on disk by then."""
        try:
            await self._play_all()
            if sweep := self.run.info.own_settings.sweep:
                from simulator.sweep.forks import missing_forks
                from simulator.sweep.save import save_failing_forks

                self.run.add_cases(missing_forks(self.run))
                await self._play_all()
                if sweep.save:
                    save_failing_forks(self.run, Path(sweep.save))
        except OSError as error:
            raise cannot_write(error) from error
        finally:
            await self.cast.close()

    async def _play_all(self) -> None:
        """In waves, because a case waits for those whose responses it reuses."""
        settings, play = self.cast.settings, play_episodes
        if settings.workers > 1 or settings.cluster:
            from simulator.runs.workers import play_on_workers as play
        while ready := [key for key in self.pending() if self._can_start(key)]:
            await play(self.run, self.cast, ready, self._record)
            if stop := self.cast.throttle.stopped:
                raise stop

    def _can_start(self, key: Key) -> bool:
        return all(key._replace(case=other) in self.done for other in self.run.case(key).reuses)

    def _record(self, result: Result) -> None:
        self.run.save_result(result)
        self.done.add(result.key)
        self.on_result(result)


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


def cap_left(run: Run) -> int | None:
    """What remains of the run's --max-requests. To resume a run that has reached it is to lift it."""
    if (cap := run.info.own_settings.max_requests) is None:
        return None
    if run.info.regraded:  # its exchanges hold its parent's too
        left = cap - sum(result.requests for result in run.recorded())
    else:
        left = cap - sum(len(run.files(key).exchanges()) for key in run.planned())
    return left if left > 0 else None
