"""Turns the names in a run's settings into the models that play its episodes."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from graders.case import Case, SimulatedUser
from graders.events import Response
from simulator.episodes.episode import Actor, Service
from simulator.episodes.play import Roles, needs_user_model
from simulator.episodes.tape import Tape
from simulator.errors import BadInput
from simulator.models.base import Model, Request
from simulator.models.names import SCRIPTED, ModelName
from simulator.models.scripts import Reference, ScriptFile
from simulator.models.throttle import Throttle
from simulator.runs.folder import Run
from simulator.runs.records import Key
from simulator.runs.replay import RecordEnd
from simulator.settings import SERVED, Settings

if TYPE_CHECKING:
    from simulator.agents.outside import TeamAgent

MODEL_FORMS = "gemini:NAME, openai:NAME, another LangChain provider:name, reference, script:FILE or replay:RUN"


def completed(settings: Settings) -> Settings:
    """With the model named, and with paths that hold from any folder, so that the run can be resumed anywhere."""
    model, settings = settings.model, _with_agent(settings)
    if not model and not settings.agent_is_elsewhere:
        if name := os.environ.get("GEMINI_MODEL", "").strip():
            model = f"gemini:{name.removeprefix('gemini:')}"
        elif not settings.agent:
            raise BadInput(f"No model is named. Give --model ({MODEL_FORMS}), or set GEMINI_MODEL.")
    if settings.fallback and ModelName.of(model).kind != "replay":
        raise BadInput("--fallback goes with --model replay:RUN")
    names = {"model": model} | {key: getattr(settings, key) for key in ("fallback", "judge", "user_model")}
    for key, name in names.items():
        kind, path = ModelName.of(name or "")
        if kind in ("script", "replay"):
            names[key] = f"{kind}:{Path(path).expanduser().resolve()}"
        elif (kind, path) == ("reference", ""):
            names[key] = kind
    return replace(settings, **names)


def _with_agent(settings: Settings) -> Settings:
    if settings.tools_url and not settings.tools_at:
        raise BadInput("--tools-url goes with --tools-at")
    if settings.agent_is_elsewhere:
        if settings.model:
            raise BadInput("An agent that lives elsewhere brings its own model: --model and replay do not apply to it.")
        return replace(settings, concurrency=1, workers=1) if settings.tools_at else settings
    if settings.tools_at or settings.agent_model:
        raise BadInput("--tools-at and --agent-model go with --agent URL")
    file, _, function = (settings.agent or "").rpartition(":")
    return (
        replace(settings, agent=f"{Path(file).expanduser().resolve()}:{function}") if file.endswith(".py") else settings
    )


def _team_agent(settings: Settings) -> "TeamAgent | None":
    """`serve` puts its own in place."""
    if not settings.agent or settings.agent == SERVED:
        return None
    if settings.agent_is_elsewhere:
        from simulator.agents.remote import RemoteAgent

        return RemoteAgent(settings.agent, settings)
    from simulator.agents.python import PythonAgent

    return PythonAgent(settings.agent, settings.agent_timeout)


class NoModel(Model):
    """Stands in where a team's agent is expected to bring its own."""

    async def respond(self, request: Request) -> Response:
        raise BadInput("The agent used the model that it was handed, and none is named. Give --model.")


class Cast:
    """Raises BadInput, before any request, for a model that cannot be used."""

    def __init__(self, settings: Settings, cases: Iterable[Case], throttle: Throttle | None = None) -> None:
        self.settings = settings
        self.throttle = throttle or Throttle(settings.rpm, settings.max_requests)
        self._models: dict[tuple[str, str | None], Model] = {}
        self._main = ModelName.of(settings.model)
        self.record = Run(self._main.rest) if self._main.kind == "replay" else None
        self.model = self._named(settings.fallback or settings.model) if settings.model else NoModel()
        self.agent = _team_agent(settings)
        # A replay plays back the judge and the simulated user too, unless others are named.
        recorded = self.record.info.settings if self.record else Settings()
        self.judge_name = settings.judge or recorded.judge or ""
        self.judge = self._helper(settings.judge, recorded.judge, settings.judge_base_url)
        self.user_model = self._helper(settings.user_model, recorded.user_model, settings.user_base_url)
        self._asked_anew = {role for role, name in (("judge", settings.judge), ("user", settings.user_model)) if name}
        self._sealed = recorded.live  # the real service's answers are on record, so it is not called again
        if settings.live and self._sealed and settings.fallback:
            raise BadInput("--fallback cannot go on from a live run's record, as the service has moved on since")
        for case in cases:
            self._own_models(case)
            if isinstance(case.user, SimulatedUser) and not self.user_model and not self.obstacle(case):
                raise needs_user_model(case)
            if case.stage == "live" and not (self._sealed or self.obstacle(case)):
                from simulator.live.plan import require_variables

                require_variables(case)

    @property
    def scripted(self) -> bool:
        return self.model.scripted or self.record is not None

    @property
    def label(self) -> str:
        """What reports call the model, with the team's agent that it is inside."""
        if not (agent := self.settings.agent):
            return self._model_label
        if self.settings.agent_is_elsewhere:
            return "a client of turnsim serve" if agent == SERVED else f"agent {agent}"
        return f"agent {Path(agent).name}" + (f" on {self._model_label}" if self.settings.model else "")

    @property
    def _model_label(self) -> str:
        if self.record:
            then = f", then {self.settings.fallback}" if self.settings.fallback else ""
            return f"replay:{self.record.info.id} (of {self.record.info.model}){then}"
        return f"script:{Path(self._main.rest).name}" if self._main.kind == "script" else self.settings.model

    def _helper(self, name: str | None, recorded: str | None, base_url: str | None = None) -> Model | None:
        if name == "reference":
            raise BadInput("`reference` can play only the agent")
        return self._named(name, base_url) if name else self._named(self.settings.model) if recorded else None

    def _named(self, name: str, base_url: str | None = None) -> Model:
        # --base-url is the server of the run's own provider. Another provider's key must not be sent there.
        if base_url is None and self.settings.answering in (ModelName.of(name).kind, *SCRIPTED, "replay", ""):
            base_url = self.settings.base_url
        if (name, base_url) not in self._models:
            self._models[name, base_url] = self._connect(name, base_url)
        return self._models[name, base_url]

    def _connect(self, name: str, base_url: str | None) -> Model:
        kind, rest = ModelName.of(name)
        if name == "reference":
            return Reference()
        if not rest:
            raise BadInput(f"'{name}' does not name a model. Write {MODEL_FORMS}.")
        if kind == "script":
            return ScriptFile(Path(rest))
        if kind == "replay":
            if not self.record or name != self.settings.model:
                raise BadInput("replay:RUN goes with --model only; it plays back the run's judge and user as well")
            return RecordEnd(self.record)
        from simulator.models.providers import connect

        return connect(name, self.settings, self.throttle, base_url)

    def _own_models(self, case: Case) -> dict[str, Model]:
        """A script speaks for every agent, and a team's own agent is handed one model."""
        if self.model.scripted or self.settings.agent:
            return {}
        return {name: self._named(agent.model) for name, agent in case.world.agents.items() if agent.model}

    def obstacle(self, case: Case) -> str:
        """What keeps a case from being played, whatever the model."""
        if case.stage != "live":
            return ""
        if not self.settings.live:
            return "it is a live case, which runs only with --stage live"
        from simulator.live.plan import obstacle

        return obstacle(case)

    def why_not(self, case: Case) -> str:
        lacking = "it has no reference" if self.settings.model == "reference" else "the script has no line for it"
        return self.obstacle(case) or lacking

    def roles(self, case: Case, trial: int) -> Roles | None:
        """None where the case cannot be played; `why_not` has the reason."""
        if self.obstacle(case):
            return None
        model = self.model.for_episode(case, trial)
        if model is None and self.record:
            model = RecordEnd(self.record, Key.of(case, trial))
        if model is None:
            return None
        own = {name: other.for_episode(case, trial) or model for name, other in self._own_models(case).items()}
        user, judge = (other and other.for_episode(case, trial) for other in (self.user_model, self.judge))
        if self.settings.agent == SERVED and not self.agent:
            raise BadInput("A case that was served cannot be resumed. Serve it again.")
        actor = self.agent.actor(model) if self.agent else Actor(model, own)
        service = self._service(case, trial) if case.stage == "live" else None
        return Roles(actor, user, judge, self.judge_name, service)

    def _service(self, case: Case, trial: int) -> Service:
        from simulator.live.service import LiveService

        record = self.record.files(Key.of(case, trial)).events() if self.record and self._sealed else None
        return LiveService(case, record)

    def tape(self, key: Key) -> Tape:
        """What a replay may use: the same trial's responses, and never another's."""
        tape = Tape()
        if self.record:
            tape.load(self.record.files(key).events(), without=self._asked_anew)
        return tape

    async def close(self) -> None:
        if self.agent:
            await self.agent.close()
        for model in self._models.values():
            await model.close()
