"""The options that every command which runs cases shares."""

import dataclasses
import functools
import inspect
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from typer import Argument, BadParameter, Option

if TYPE_CHECKING:
    from graders.case import Case
    from simulator.settings import Settings

RunFolder: TypeAlias = Annotated[Path, Argument(metavar="RUN", help="A run's folder.")]
Scenarios: TypeAlias = Annotated[list[Path], Argument(metavar="PATH...", help="Scenario files, folders or tables.")]


def _finite(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        raise BadParameter(f"{value} is not a finite number.")
    return value


def option(help: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    if "min" in more:
        more["callback"] = _finite
    return Option(*names, help=help, metavar=metavar, show_default=False, **more)


Out: TypeAlias = Annotated[Path, option("Where the run's folder is made.  [default: results]", "DIR")]
MaxRequests: TypeAlias = Annotated[int | None, option("Stop, resumably, after N requests.", "N", min=0)]
Rpm: TypeAlias = Annotated[float | None, option("Send at most N requests a minute.", "N", min=0.001)]
Concurrency: TypeAlias = Annotated[int | None, option("Episodes at a time.  [default: 4]", "N", min=1)]
UserModel: TypeAlias = Annotated[str | None, option("The model that plays a simulated user.", "M")]
UserBaseUrl: TypeAlias = Annotated[str | None, option("Another server for the user's model.", "URL")]
StageOption: TypeAlias = Annotated[
    Literal["simulated", "live"] | None,
    option("live calls the tools' real endpoints.  [default: simulated]", "simulated|live"),
]


@dataclasses.dataclass
class Gates:
    """What a CI job wants from a run."""

    junit: Annotated[Path | None, option("Also write the results as JUnit XML.", "FILE")] = None
    min_pass: Annotated[
        float | None, option("Exit 0 if each table passes at least this share (0 to 1), else 1.", "RATE", min=0, max=1)
    ] = None


@dataclasses.dataclass
class Selection:
    """Which cases of the given paths."""

    case: Annotated[list[str] | None, option("Only this case. May be repeated.", "ID")] = None
    tag: Annotated[list[str] | None, option("Only cases with this tag. May be repeated.", "TAG")] = None
    world: Annotated[Path | None, option("The YAML file with the tools for a table of cases.", "WORLD", "--with")] = (
        None
    )
    encoding: Annotated[str | None, option("A table's encoding, such as cp949.", "NAME")] = None

    def cases(self, paths: list[Path]) -> "list[Case]":
        from simulator.sources.load import load_cases, select

        return select(load_cases(paths, self.world, self.encoding), self.case or (), self.tag or ())


@dataclasses.dataclass
class RunOptions:
    model: Annotated[
        str | None,
        option(
            "gemini:NAME, openai:NAME, another LangChain provider:name, reference, script:FILE or replay:RUN. "
            "Without it, GEMINI_MODEL names a Gemini model.",
            "M",
        ),
    ] = None
    base_url: Annotated[str | None, option("Another server for a gemini: or openai: model.", "URL")] = None
    fallback: Annotated[str | None, option("With replay:RUN, the model that answers where the record ends.", "M")] = (
        None
    )
    judge: Annotated[str | None, option("A model that decides what the rules leave as REVIEW.", "M")] = None
    judge_base_url: Annotated[str | None, option("Another server for the judge.", "URL")] = None
    repeats: Annotated[int | None, option("Trials of each case.  [default: 1]", "N", min=1, max=10**6)] = None
    concurrency: Concurrency = None
    workers: Annotated[int | None, option("Processes to use.  [default: 1]", "N", min=1)] = None
    cluster: Annotated[str | None, option("A Dask scheduler whose workers play the episodes.", "ADDRESS")] = None
    rpm: Rpm = None
    max_requests: MaxRequests = None
    retries: Annotated[int | None, option("Further attempts after a 429 or 5xx.  [default: 4]", "N", min=0)] = None
    timeout: Annotated[float | None, option("Time for one request.  [default: 120]", "SECONDS", min=0.01)] = None
    temperature: Annotated[float | None, option("The provider's default unless given.", "T", min=0)] = None
    max_tokens: Annotated[int | None, option("Most tokens in one response.", "N", min=1)] = None
    seed: Annotated[int | None, option("Seed for faults that have a rate.  [default: 0]", "N")] = None
    out: Out = Path("results")

    def settings(self, **defaults: Any) -> "Settings":
        """What the user gave, over a command's own defaults."""
        from simulator.runs.start import settings_from

        given = {name: value for name, value in vars(self).items() if value is not None and name != "out"}
        return settings_from(**defaults | given)


@dataclasses.dataclass
class Team:
    """What a team brings to its own scenarios: an agent, a user's model, a real service. No benchmark takes these."""

    agent: Annotated[
        str | None, option("Test your own agent: FILE.py:FUNCTION, or the URL of its chat endpoint.", "AGENT")
    ] = None
    agent_timeout: Annotated[
        float | None, option("How long your agent may take over one move.  [default: 120]", "SECONDS", min=0.01)
    ] = None
    agent_model: Annotated[
        str | None, option("Post to the agent's URL in the OpenAI chat form, with this model name.", "NAME")
    ] = None
    tools_at: Annotated[
        str | None, option("Serve a URL agent's tools at this fixed address, one episode at a time.", "[HOST:]PORT")
    ] = None
    tools_url: Annotated[
        str | None, option("How the agent reaches --tools-at, if by another name (Docker, a tunnel).", "URL")
    ] = None
    user_model: UserModel = None
    user_base_url: UserBaseUrl = None
    stage: StageOption = None

    def given(self) -> dict[str, Any]:
        """As settings, for `RunOptions.settings`."""
        named = {name: value for name, value in vars(self).items() if value is not None}
        return {"live": named.pop("stage") == "live"} | named if self.stage else named


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of options as one parameter, which Typer itself cannot."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: p.annotation for name, p in parameters.items() if dataclasses.is_dataclass(p.annotation)
    }
    flat = [
        inner.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name, parameter in parameters.items()
        for inner in (inspect.signature(groups[name]).parameters.values() if name in groups else [parameter])
    ]

    @functools.wraps(command)
    def gather(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in dataclasses.fields(group)})
        command(**values)

    gather.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gather.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return gather
