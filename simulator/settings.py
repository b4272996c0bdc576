"""How a run is carried out. Stored in run.json, so it holds no secret."""

from msgspec import Struct

from simulator.errors import BadInput
from simulator.models.names import ModelName

SERVED = "served"  # the agent of a run that `turnsim serve` made
_MODEL_KEYS = "GEMINI_API_KEY or OPENAI_COMPATIBLE_API_KEY"
# Each setting that can be an address, and where its key belongs.
_ADDRESSES = dict.fromkeys(("base_url", "judge_base_url", "user_base_url"), _MODEL_KEYS) | {
    "agent": "TURNSIM_AGENT_KEY",
    "tools_url": "TURNSIM_TOOLS_TOKEN",
    "cluster": "Dask's configuration",
}


def is_url(text: str) -> bool:
    return text.strip().lower().startswith(("http://", "https://"))


def refuse_secrets_in(address: str, what: str, home: str = _MODEL_KEYS) -> None:
    if any(mark in address for mark in "@?#"):
        raise BadInput(
            f"{what} must not hold a user name, password, query or fragment, because it is saved with the run. "
            f"Put the key in {home}."
        )


class Sweep(Struct):
    """What narrows a sweep; empty means all."""

    kinds: list[str] = []
    tools: list[str] = []
    save: str | None = None  # the folder for failing forks


class Settings(Struct, kw_only=True):
    model: str = ""
    base_url: str | None = None
    fallback: str | None = None  # answers where a replay's record ends
    judge: str | None = None
    judge_base_url: str | None = None
    user_model: str | None = None
    user_base_url: str | None = None
    agent: str | None = None  # a team's own agent: file.py:build, a URL, or SERVED
    agent_timeout: float = 120  # seconds for one of its moves, less the time that our model and tools take
    agent_model: str | None = None  # the name that an OpenAI-compatible agent goes by
    tools_at: str | None = None  # [host:]port, for an agent that has one fixed address for its tools
    tools_url: str | None = None  # that address as the agent knows it
    live: bool = False  # use the tools' real endpoints
    temperature: float | None = None
    max_tokens: int | None = None
    timeout: float = 120  # seconds for one request
    retries: int = 4  # further attempts after a 429, a 5xx or a lost connection
    repeats: int = 1
    seed: int = 0
    concurrency: int = 4
    rpm: float | None = None
    max_requests: int | None = None
    workers: int = 1
    cluster: str | None = None
    sweep: Sweep | None = None

    def __post_init__(self) -> None:
        """Whether or not the run goes on to use the address."""
        for name, home in _ADDRESSES.items():
            if (address := getattr(self, name)) and (name != "agent" or "://" in address):
                refuse_secrets_in(address, f"--{name.replace('_', '-')}", home)

    @property
    def answering(self) -> str:
        """The kind of model that is asked where no record has the answer."""
        return ModelName.of(self.fallback or self.model).kind

    @property
    def agent_is_elsewhere(self) -> bool:
        return self.agent == SERVED or is_url(self.agent or "")
