"""One episode, from its case to its checks."""

from dataclasses import dataclass

from langsmith import tracing_context

from graders.case import Case, SimulatedUser
from graders.checks.base import CheckResult
from graders.events import Problem
from graders.grade import grade, verdict_of
from simulator.episodes.episode import Actor, Ended, Episode, Service, User
from simulator.episodes.graph import run_graph
from simulator.episodes.judge import judge
from simulator.episodes.log import Recorder
from simulator.episodes.tape import Tape
from simulator.episodes.user import ScriptedUser
from simulator.errors import BadInput, RunStopped
from simulator.models.base import Model


@dataclass(slots=True)
class Roles:
    """Who takes part in one episode."""

    actor: Actor
    user_model: Model | None = None
    judge: Model | None = None
    judge_name: str = ""
    service: Service | None = None


def needs_user_model(case: Case) -> BadInput:
    return BadInput(f"{case.origin}: case '{case.id}' has a simulated user; name its model with --user-model")


def _user(case: Case, roles: Roles) -> User:
    if isinstance(case.user, SimulatedUser):
        if not roles.user_model:
            raise needs_user_model(case)
        from simulator.episodes.simulated_user import ModelUser

        return ModelUser(case.user, roles.user_model)
    return ScriptedUser(case, case.user)


async def play(
    case: Case, roles: Roles, trial: int = 1, seed: int = 0, tape: Tape | None = None, recorder: Recorder | None = None
) -> tuple[Episode, list[CheckResult]]:
    """Raises only what stops the whole run. Anything else that breaks is this episode's ERROR."""
    episode = Episode(case, trial, roles.actor, _user(case, roles), seed, tape or Tape(), recorder)
    if roles.service:
        episode.service = roles.service
        roles.service.resume(recorder.earlier_tries() if recorder else [])
    try:
        # Whatever the environment says, no transcript is uploaded to a tracing service.
        with tracing_context(enabled=False):
            await _drive(episode)
            return episode, await settle(episode, roles)
    finally:
        episode.log.save()


async def _drive(episode: Episode) -> None:
    if episode.case.unusable:
        episode.end(Ended("error", Problem("adapter_error", episode.case.unusable)))
        return
    try:
        await run_graph(episode)
    except (BadInput, RunStopped, OSError):  # an OSError here is the run folder's
        raise
    except Exception as error:
        episode.end(Ended("error", Problem("internal_error", f"{type(error).__name__}: {error}")))
    finally:
        await episode.actor.close()
        if episode.service:
            await episode.service.close()


async def settle(episode: Episode, roles: Roles) -> list[CheckResult]:
    """Grade it, asking the judge only where its answer can change the verdict."""
    results = grade(episode.case, episode.log.events)
    if roles.judge and verdict_of(results) == "REVIEW":
        await judge(episode, results, roles.judge, roles.judge_name)
        return grade(episode.case, episode.log.events)
    return results
