"""How a run is carried out. Stored in run.json, so it holds no secret."""

from msgspec import Struct

SERVED = "served"  # the agent of a run that `turnsim serve` made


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

    @property
    def agent_is_elsewhere(self) -> bool:
        return self.agent == SERVED or (self.agent or "").lower().startswith(("http://", "https://"))
