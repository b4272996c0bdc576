"""What run.json and results.jsonl hold."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, field

from fake_tools.values import Json
from graders.case import Case, Evaluation, Stage
from graders.checks.base import CheckResult, worst
from graders.events import Tokens, Verdict
from simulator.settings import Settings

FORMAT = 1


class SuiteInfo(Struct):
    name: str
    version: str
    hash: str  # of the selected cases, as resolved
    evaluations: list[Evaluation]
    selected: list[str]


class RunInfo(Struct, kw_only=True):
    format: int
    id: str
    created: str
    runner: str
    command: str
    model: str
    scripted: bool  # the responses were written or recorded beforehand
    seed: int
    settings: Settings
    not_sent: list[str] = []  # settings that were given, and that the model ignores
    suites: list[SuiteInfo]
    graders: list[str]
    product_version: str
    code_hash: str
    parent: str | None = None  # the run that this one was regraded or retried from
    regraded: Settings | None = None  # for a regrade, its own settings; `settings` are those that the episodes had
    about: dict[str, Json] = {}  # what a benchmark adds: its scope, its source, whose run it is

    @property
    def own_settings(self) -> Settings:
        """Those with which this run's work is done."""
        return self.regraded or self.settings


class Key(NamedTuple):
    """Names one episode of a run."""

    suite: str
    case: str
    trial: int

    @classmethod
    def of(cls, case: Case, trial: int) -> "Key":
        return cls(case.suite, case.id, trial)


class Result(Struct, kw_only=True):
    suite: str
    case: str
    trial: int  # from 1
    verdict: Verdict
    evaluation: Evaluation
    stage: Stage
    type: str
    tags: list[str]
    version: str
    checks: list[CheckResult] = []
    waived: list[str] = []
    note: str = ""  # why it was not run
    tokens: Tokens = field(default_factory=Tokens)  # the agents'; a judge's or a simulated user's are in the transcript
    latency_ms: float = 0
    model_calls: int = 0
    requests: int = 0  # sent to a provider, retries included
    model_versions: list[str] = []
    transcript: str = ""

    @classmethod
    def of(cls, case: Case, trial: int, verdict: Verdict, **more: Json) -> "Result":
        return cls(
            suite=case.suite,
            case=case.id,
            trial=trial,
            verdict=verdict,
            evaluation=case.evaluation,
            stage=case.stage,
            type=case.type,
            tags=case.tags,
            version=case.version,
            waived=case.waive,
            **more,
        )

    @property
    def key(self) -> Key:
        return Key(self.suite, self.case, self.trial)

    @property
    def deciding(self) -> CheckResult | None:
        """The first check that kept it from passing."""
        open_checks = [check for check in self.checks if check.verdict != "PASS" and not check.advisory]
        return worst(open_checks) if open_checks else None

    @property
    def reason(self) -> str:
        return f"{check.name}: {check.detail}" if (check := self.deciding) else self.note


def exit_status(verdicts: Iterable[Verdict]) -> int:
    """0 all PASS; 1 any FAIL; 3 no FAIL, but something undecided."""
    seen = set(verdicts)
    return 1 if "FAIL" in seen else 0 if seen == {"PASS"} else 3
