"""All that the summaries need, gathered in one pass over the results."""

from array import array
from collections import Counter, defaultdict
from typing import NamedTuple

from fake_tools.values import as_text
from graders.events import Verdict
from simulator.runs.records import Result

KEPT = 100  # episodes of each kind that a summary can list; the rest are only counted


class Scope(NamedTuple):
    """What one table is about. Nothing is added up across tables."""

    evaluation: str
    suite: str
    stage: str

    @classmethod
    def of(cls, result: Result) -> "Scope":
        return cls(result.evaluation, result.suite, result.stage)

    def __str__(self) -> str:
        return f"{self.suite} · {self.evaluation} · {self.stage}"


class Mixup(NamedTuple):
    expected: str
    expected_description: str
    called: str
    called_description: str


class Counts:
    def __init__(self) -> None:
        self.verdicts: Counter[Verdict] = Counter()
        self.cases_by_passes: Counter[int] = Counter()

    @property
    def rate(self) -> float:
        return self.verdicts["PASS"] / self.verdicts.total()


class Table:
    def __init__(self) -> None:
        self.types: defaultdict[str, Counts] = defaultdict(Counts)
        self.failures: Counter[tuple[Verdict, str]] = Counter()
        self.latencies = array("d")
        self.tokens_in = self.tokens_out = self.model_calls = self.requests = 0

    @property
    def whole(self) -> Counts:
        whole = Counts()
        for counts in self.types.values():
            whole.verdicts += counts.verdicts
            whole.cases_by_passes += counts.cases_by_passes
        return whole


class Tally:
    """Results must come as `Run.results` gives them: the trials of a case together."""

    def __init__(self, repeats: int) -> None:
        self.repeats = repeats
        self.tables: defaultdict[Scope, Table] = defaultdict(Table)
        self.unpassed: defaultdict[Verdict, list[Result]] = defaultdict(list)
        self.not_run: Counter[str] = Counter()
        self.mixups: Counter[Mixup] = Counter()
        self.waived: defaultdict[tuple[str, str], list[str]] = defaultdict(list)  # suite and check -> cases
        self.flaky: list[list[Result]] = []
        self.flaky_count = self.by_person = self.by_judge = 0
        self.model_versions: set[str] = set()
        self._trials: list[Result] = []

    @property
    def verdicts(self) -> Counter[Verdict]:
        """For the exit status, and for saying how much a list leaves out. Never a score."""
        return sum((table.whole.verdicts for table in self.tables.values()), Counter[Verdict]())

    def add(self, result: Result) -> None:
        table = self.tables[Scope.of(result)]
        counts = table.types[result.type]
        counts.verdicts[result.verdict] += 1
        if result.model_calls:
            table.latencies.append(result.latency_ms)
        table.tokens_in += result.tokens.input
        table.tokens_out += result.tokens.output
        table.model_calls += result.model_calls
        table.requests += result.requests
        self.model_versions.update(result.model_versions)
        deciders = {check.by for check in result.checks}
        self.by_person += "person" in deciders
        self.by_judge += "model" in deciders
        if result.verdict != "PASS":
            self._add_unpassed(result, table)
        self._trials.append(result)
        if result.trial == self.repeats:
            self._close_case(result, counts)

    def _add_unpassed(self, result: Result, table: Table) -> None:
        if not (check := result.deciding):
            self.not_run[result.note] += 1
            return
        if len(self.unpassed[result.verdict]) < KEPT:
            self.unpassed[result.verdict].append(result)
        if result.verdict != "REVIEW":
            table.failures[result.verdict, check.failure or check.name] += 1
        for check in result.checks:
            calls = check.expected, check.actual
            if check.failure == "wrong_tool" and not check.advisory and all(isinstance(c, dict) for c in calls):
                self.mixups[Mixup(*(as_text(c.get(part, "")) for c in calls for part in ("tool", "description")))] += 1

    def _close_case(self, last: Result, counts: Counts) -> None:
        trials, self._trials = self._trials, []
        verdicts = [trial.verdict for trial in trials]
        passes = verdicts.count("PASS")
        counts.cases_by_passes[passes] += 1
        if 0 < passes < len(verdicts) - verdicts.count("NOT_RUN"):
            self.flaky_count += 1
            if len(self.flaky) < KEPT:
                self.flaky.append(trials)
        for name in last.waived:
            self.waived[last.suite, name].append(last.case)
