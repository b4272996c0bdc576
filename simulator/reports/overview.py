"""The sections that every run has."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from fake_tools.values import shorten
from graders.checks.base import WORST_FIRST
from graders.events import Verdict
from simulator.reports.rates import pass_k, percent, with_interval
from simulator.reports.screen import VERDICT_STYLES
from simulator.reports.sections import Cell, Label, Section
from simulator.reports.tally import KEPT, Counts, Scope, Table, Tally
from simulator.runs.records import Result

LISTED = 40  # episodes whose reasons a summary gives
TABLE, CASE, EPISODES = Label("Table", "표"), Label("Case", "케이스"), Label("Episodes", "에피소드")
VERDICT, PASSED = Label("Verdict", "판정"), Label("Passed", "통과")


def verdict_tables(tally: Tally) -> list[Section]:
    return [_verdict_table(scope, table, tally.repeats) for scope, table in tally.tables.items()]


def findings(tally: Tally) -> list[Section]:
    """Those that have something to say."""
    makers = _repeats, _flaky, _reasons, _mixups, _failure_classes, _waived, _cost
    return [section for make in makers if (section := make(tally)).rows]


def score_cells(verdicts: Counter[Verdict], rate: str = "") -> list[Cell]:
    """Every selected case is in the denominator. `rate` stands in for the plain share of passes."""
    return [
        Cell(f"{verdicts['PASS']}/{verdicts.total()}"),
        Cell(rate or percent(verdicts["PASS"] / verdicts.total()), bar=verdicts),
        *(Cell(str(verdicts[verdict]), verdict if verdicts[verdict] else None) for verdict in VERDICT_STYLES),
    ]


def _verdict_table(scope: Scope, table: Table, repeats: int) -> Section:
    def row(name: str | Label, counts: Counts) -> list[Cell]:
        rate = with_interval(counts.rate, counts.cases_by_passes.total()) if repeats > 1 else percent(counts.rate)
        return [Cell(name), *score_cells(counts.verdicts, rate)]

    rows = [row(name, counts) for name, counts in table.types.items()]
    if len(rows) > 1:
        rows.append(row(Label("all types", "전체"), table.whole))
    rate = Label("Rate (95% interval)", "통과율 (95% 구간)") if repeats > 1 else Label("Rate", "통과율")
    return Section(Label(str(scope), str(scope)), [], [Label("Type", "유형"), PASSED, rate, *VERDICT_STYLES], rows)


def _repeats(tally: Tally) -> Section:
    trials = tally.repeats
    ks = sorted({k for k in (1, 2, 4, trials) if k <= trials})
    rows = []
    for scope, table in tally.tables.items() if trials > 1 else ():
        cases = table.whole.cases_by_passes
        rates = (with_interval(pass_k(cases, trials, k), cases.total()) for k in ks)
        rows.append([Cell(str(scope)), Cell(str(cases.total())), *map(Cell, rates)])
    meaning = Label(
        f"pass^k is the chance that k trials of a case all pass, from {trials} trials each. "
        "In brackets is a 95% interval with the case as the unit.",
        f"pass^k는 한 케이스를 k번 시행해 모두 통과할 확률입니다 (케이스당 {trials}회 시행). "
        "괄호 안은 케이스를 단위로 한 95% 구간입니다.",
    )
    columns: list[str | Label] = [TABLE, Label("Cases", "케이스 수"), *(f"pass^{k}" for k in ks)]
    return Section(Label("Reliability over repeats", "반복 신뢰도"), [meaning], columns, rows)


def _left_out(count: int) -> list[str | Label]:
    text = Label(
        f"Not listed here: {count} more. RESULTS.csv and the report's case list have them all.",
        f"나머지 {count}개는 RESULTS.csv와 케이스 목록에 있습니다.",
    )
    return [text] if count > 0 else []


def _flaky(tally: Tally) -> Section:
    rows = []
    for trials in tally.flaky[:LISTED]:
        odd = min(trials, key=lambda trial: WORST_FIRST.index(trial.verdict))
        passes = sum(trial.verdict == "PASS" for trial in trials)
        name = Cell(f"{odd.suite} / {odd.case}", episode=odd.key)
        rows.append([name, Cell(f"{passes}/{len(trials)}"), Cell(shorten(f"#{odd.trial} {odd.reason}"))])
    columns: list[str | Label] = [CASE, PASSED, Label("A trial that did not", "통과하지 못한 시행")]
    return Section(
        Label("Flaky cases", "결과가 흔들리는 케이스"), _left_out(tally.flaky_count - len(rows)), columns, rows
    )


def reasons(result: Result) -> Iterator[str]:
    """Each check that gave the episode its verdict."""
    for check in result.checks:
        if check.verdict == result.verdict and not check.advisory:
            yield f"{check.name}: {check.detail}"


def episode_name(result: Result, repeats: int) -> str:
    return f"{result.case} #{result.trial}" if repeats > 1 else result.case


def _reasons(tally: Tally) -> Section:
    kinds = [tally.unpassed[verdict] for verdict in WORST_FIRST]
    # However many failures there are, a few errors and open items are shown as well.
    listed = [result for kind in kinds for result in kind[:5]]
    listed += [result for kind in kinds for result in kind[5:]][: LISTED - len(listed)]
    rows = [
        [
            Cell(result.verdict, result.verdict),
            Cell(f"{result.suite} / {episode_name(result, tally.repeats)}", episode=result.key),
            Cell("\n".join(shorten(reason, 500) for reason in list(reasons(result))[:3])),
        ]
        for result in sorted(listed, key=lambda result: WORST_FIRST.index(result.verdict))
    ]
    for note, count in tally.not_run.items():
        rows.append([Cell("NOT_RUN", "NOT_RUN"), Cell(Label(f"{count} episode(s)", f"에피소드 {count}개")), Cell(note)])
    verdicts = tally.verdicts
    rest = _left_out(verdicts.total() - verdicts["PASS"] - tally.not_run.total() - len(listed))
    title = Label("What did not pass", "통과하지 못한 케이스")
    return Section(title, rest, [VERDICT, CASE, Label("Reason", "이유")], rows, as_list=True)


def _mixups(tally: Tally) -> Section:
    rows = [
        [
            Cell(f"{mixup.expected}\n{shorten(mixup.expected_description, 600)}"),
            Cell(f"{mixup.called}\n{shorten(mixup.called_description, 600)}"),
            Cell(str(count)),
        ]
        for mixup, count in tally.mixups.most_common(10)
    ]
    title = Label("Wrong tool: the two descriptions", "잘못 고른 도구: 두 설명 비교")
    columns: list[str | Label] = [
        Label("Expected", "기대한 도구"),
        Label("Called", "호출한 도구"),
        Label("Times", "횟수"),
    ]
    return Section(title, _left_out(len(tally.mixups) - len(rows)), columns, rows)


def _failure_classes(tally: Tally) -> Section:
    rows = [
        [Cell(str(scope) if place == 0 else ""), Cell(verdict, verdict), Cell(failure), Cell(str(count))]
        for scope, table in tally.tables.items()
        for place, ((verdict, failure), count) in enumerate(table.failures.most_common())
    ]
    columns: list[str | Label] = [TABLE, VERDICT, Label("Class", "분류"), EPISODES]
    return Section(Label("Failure classes", "실패 분류"), [], columns, rows, in_terminal=False)


def _waived(tally: Tally) -> Section:
    rows = [
        [Cell(suite), Cell(check), Cell(str(len(cases))), Cell(shorten(", ".join(cases[:KEPT]), 300))]
        for (suite, check), cases in tally.waived.items()
    ]
    columns: list[str | Label] = [Label("Suite", "스위트"), Label("Check", "검사"), Label("Cases", "케이스 수"), ""]
    return Section(Label("Waived checks", "면제된 검사"), [], columns, rows)


def _cost(tally: Tally) -> Section:
    rows = []
    for scope, table in tally.tables.items():
        times = sorted(table.latencies)
        spread = [f"{times[ceil(share * len(times)) - 1]:,.0f}" if any(times) else "–" for share in (0.5, 0.95)]
        totals = (f"{n:,}" for n in (table.model_calls, table.requests, table.tokens_in, table.tokens_out))
        rows.append([Cell(text) for text in (str(scope), *totals, *spread)])
    columns: list[str | Label] = [
        TABLE,
        Label("Model calls", "모델 호출"),
        Label("Requests", "요청"),
        Label("Tokens in", "입력 토큰"),
        Label("Tokens out", "출력 토큰"),
        Label("Median ms", "중앙값 ms"),
        "p95 ms",
    ]
    note = Label(
        "Not part of any verdict. Times are the model's, for a whole episode.",
        "판정과는 무관합니다. 시간은 에피소드 하나에서 모델이 쓴 시간입니다.",
    )
    paid = any(table.requests for table in tally.tables.values())
    return Section(Label("Speed and tokens", "속도와 토큰"), [note], columns, rows, in_terminal=paid)
