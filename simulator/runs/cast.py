"""Turns the names in a run's settings into the models that play its episodes."""

import os
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from graders.case import Case, SimulatedUser
from simulator.episodes.episode import Actor
from simulator.episodes.play import Roles
from simulator.episodes.tape import Tape
from simulator.errors import BadInput
from simulator.models.base import Model
from simulator.models.scripts import Reference, ScriptFile
from simulator.models.throttle import Throttle
from simulator.runs.folder import Run
from simulator.runs.records import Key
from simulator.runs.replay import RecordEnd
from simulator.settings import Settings

MODEL_FORMS = "gemini:NAME, openai:NAME, another LangChain provider:name, reference, script:FILE or replay:RUN"


def completed(settings: Settings) -> Settings:
    """With the model named, and with paths that hold from any folder, so that the run can be resumed anywhere."""
    model = settings.model
    if not model and not settings.agent:
        if not (name := os.environ.get("GEMINI_MODEL", "").strip()):
            raise BadInput(f"No model is named. Give --model ({MODEL_FORMS}), or set GEMINI_MODEL.")
        model = f"gemini:{name.removeprefix('gemini:')}"
    if settings.fallback and not model.startswith("replay:"):
        raise BadInput("--fallback goes with --model replay:RUN")
    names = {"model": model} | {key: getattr(settings, key) for key in ("fallback", "judge", "user_model")}
    for key, name in names.items():
        kind, _, path = (name or "").partition(":")
        if kind in ("script", "replay"):
            names[key] = f"{kind}:{Path(path).expanduser().resolve()}"
    return replace(settings, **names)


def _provider(name: str) -> str:
    return name.partition(":")[0]


class Cast:
    """Raises BadInput, before any request, for a model that cannot be used."""

    def __init__(self, settings: Settings, cases: Iterable[Case], throttle: Throttle | None = None) -> None:
        self.settings = settings
        self.throttle = throttle or Throttle(settings.rpm, settings.max_requests)
        self._models: dict[tuple[str, str | None], Model] = {}
        self.record = Run(settings.model.removeprefix("replay:")) if _provider(settings.model) == "replay" else None
        self.model = self._named(settings.fallback or settings.model)
        # A replay plays back the judge and the simulated user too, unless others are named.
        recorded = self.record.info.settings if self.record else Settings()
        self.judge_name = settings.judge or recorded.judge or ""
        self.judge = self._helper(settings.judge, recorded.judge, settings.judge_base_url)
        self.user_model = self._helper(settings.user_model, recorded.user_model)
        self._asked_anew = {role for role, name in (("judge", settings.judge), ("user", settings.user_model)) if name}
        for case in cases:
            self._own_models(case)
            if isinstance(case.user, SimulatedUser) and not self.user_model:
                raise BadInput(
                    f"{case.origin}: case '{case.id}' has a simulated user; name its model with --user-model"
                )

    @property
    def scripted(self) -> bool:
        return self.model.scripted or self.record is not None

    @property
    def label(self) -> str:
        """What reports call the model."""
        kind, _, path = self.settings.model.partition(":")
        if self.record:
            then = f", then {self.settings.fallback}" if self.settings.fallback else ""
            return f"replay:{self.record.info.id} (of {self.record.info.model}){then}"
        return f"script:{Path(path).name}" if kind == "script" else self.settings.model

    def _helper(self, name: str | None, recorded: str | None, base_url: str | None = None) -> Model | None:
        if name == "reference":
            raise BadInput("`reference` can play only the agent")
        return self._named(name, base_url) if name else self._named(self.settings.model) if recorded else None

    def _named(self, name: str, base_url: str | None = None) -> Model:
        # --base-url is the server of the run's own provider. Another provider's key must not be sent there.
        main = _provider(self.settings.fallback or self.settings.model)
        if base_url is None and main in (_provider(name), "reference", "script", "replay", ""):
            base_url = self.settings.base_url
        if (name, base_url) not in self._models:
            self._models[name, base_url] = self._connect(name, base_url)
        return self._models[name, base_url]

    def _connect(self, name: str, base_url: str | None) -> Model:
        kind, _, rest = name.partition(":")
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
        """A script speaks for every agent."""
        if self.model.scripted:
            return {}
        return {name: self._named(agent.model) for name, agent in case.world.agents.items() if agent.model}

    def why_not(self, case: Case) -> str:
        return "it has no reference" if self.settings.model == "reference" else "the script has no line for it"

    def roles(self, case: Case, trial: int) -> Roles | None:
        """None where the model has nothing for this case."""
        model = self.model.for_episode(case, trial)
        if model is None and self.record:
            model = RecordEnd(self.record, Key.of(case, trial))
        if model is None:
            return None
        own = {name: other.for_episode(case, trial) or model for name, other in self._own_models(case).items()}
        user, judge = (other and other.for_episode(case, trial) for other in (self.user_model, self.judge))
        return Roles(Actor(model, own), user, judge, self.judge_name)

    def tape(self, key: Key) -> Tape:
        """What a replay may use: the same trial's responses, and never another's."""
        tape = Tape()
        if self.record:
            tape.load(self.record.files(key).events(), without=self._asked_anew)
        return tape

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()
