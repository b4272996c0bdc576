"""A BFCL run's three printable views: source and command, results by category, and sample cases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest

from fake_tools.values import shorten
from graders.bfcl.truth import spell_allowed
from graders.checks.bfcl import BfclCheck
from graders.events import Verdict
from simulator.public.bfcl.selection import About
from simulator.reports.benchmarks import SCOPE, SCORE_COLUMNS, files_section
from simulator.reports.facts import model_name
from simulator.reports.overview import CASE, VERDICT, episode_name, score_cells
from simulator.reports.sections import Cell, Label, Section
from simulator.reports.spreadsheet import question_of
from simulator.runs.folder import Run
from simulator.runs.records import Result

SOURCE = Label("Source and command", "출처와 실행 명령")
RESULTS = Label("Results by category", "범주별 결과")
SAMPLES = Label("Sample cases", "정답·오답 예시")
SAMPLED = 3  # of the right cases, and of the wrong; more where there are more categories
IN_TERMINAL = 10  # differences between the graders; a longer list is left to the files


def sections(run: Run, results: Iterable[Result]) -> list[Section]:
    about, episodes = About.of(run), list(results)
    return [
        _source(run, about),
        files_section(about.files, SOURCE),
        Section(SCOPE, [_scope(run, about)], view=RESULTS),
        _by_category(episodes, about),
        *_differences(run, episodes, about),
        _samples(run, episodes, Label("Sample right cases", "정답 예시"), ("PASS",)),
        _samples(run, episodes, Label("Sample wrong cases", "오답 예시"), ("FAIL", "ERROR")),
    ]


def _scope(run: Run, about: About) -> Label:
    count, pool, repeats = len(run.cases), sum(about.categories.values()), run.info.settings.repeats
    names, kinds = ", ".join(about.categories), len(about.categories)
    in_words = {1: "one category", 2: "two categories", 3: "three categories"}.get(kinds, f"{kinds} categories")
    return Label(
        f"{count:,} of the {pool:,} cases in {in_words} of BFCL v3 ({names}), self-selected, graded by turnsim's "
        f"grader {about.grader}. This is not the whole of BFCL and not a leaderboard score."
        + f" Each case has {repeats} trials, and the counts are of trials."
        * (repeats > 1),
        f"BFCL v3의 {kinds}개 범주({names}) {pool:,}건 가운데 직접 고른 {count:,}건을 turnsim의 "
        f"{about.grader} 채점기로 채점했습니다. BFCL 전체가 아니며 리더보드 점수도 아닙니다."
        + f" 케이스마다 {repeats}회 시행했고, 수치는 시행 횟수입니다."
        * (repeats > 1),
    )


def _by_category(results: Sequence[Result], about: About) -> Section:
    counts: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
    for result in results:
        counts[result.type][result.verdict] += 1
    rows = [[Cell(name), Cell(str(about.categories[name])), *score_cells(counts[name])] for name in counts]
    whole = sum(counts.values(), Counter[Verdict]())
    rows.append([Cell(Label("together", "전체")), Cell(str(sum(about.categories.values()))), *score_cells(whole)])
    note = Label(
        "Rates are over all selected cases: one with an error, or not run, has not passed.",
        "통과율의 분모는 선택한 케이스 전체입니다. 오류가 나거나 실행하지 못한 케이스는 통과로 세지 않습니다.",
    )
    columns = [Label("Category", "범주"), Label("Cases in BFCL", "BFCL의 케이스 수"), *SCORE_COLUMNS]
    return Section(RESULTS, [note], columns, rows, RESULTS, in_terminal=False)


def _name(run: Run, result: Result) -> Cell:
    return Cell(episode_name(result, run.info.settings.repeats), episode=result.key)


def _differences(run: Run, results: Sequence[Result], about: About) -> list[Section]:
    """A case's two graders are its first two checks, and the second is advisory."""
    paired = [(r, r.checks[0], r.checks[1]) for r in results if any(check.advisory for check in r.checks)]
    if not paired:
        return []
    rows = [
        [
            _name(run, result),
            Cell(own.verdict, own.verdict),
            Cell(other.verdict, other.verdict),
            Cell(shorten((other if own.verdict == "PASS" else own).detail, 300)),
        ]
        for result, own, other in paired
        if own.verdict != other.verdict
    ]
    count = Label(
        f"Both graded {len(paired):,} response(s), and differ on {len(rows):,}. The verdict is that of {about.grader}.",
        f"두 채점기가 응답 {len(paired):,}건을 채점했고 {len(rows):,}건에서 판정이 다릅니다. "
        f"판정은 {about.grader} 채점기를 따릅니다.",
    )
    columns: list[str | Label] = [CASE, about.grader, paired[0][2].name, Label("The objection", "실패로 본 이유")]
    title = Label("Where the graders differ", "두 채점기의 판정이 다른 케이스")
    listed = Section(title, [], columns, rows, RESULTS, in_terminal=len(rows) <= IN_TERMINAL)
    return [Section(Label("The two graders", "두 채점기"), [count], view=RESULTS), *([listed] if rows else [])]


def _source(run: Run, about: About) -> Section:
    def each(values: Iterable[str]) -> str:
        return "\n".join(dict.fromkeys(values))

    info = run.info
    facts = {
        Label("Data", "데이터"): about.source,
        Label("Licence", "라이선스"): each(file.licence for file in about.files),
        Label("Revision", "리비전"): each(file.revision for file in about.files),
        Label("Address", "주소"): each(file.address.removesuffix(file.path) for file in about.files),
        Label("Selection", "선택 범위"): f"{about.evaluation}, {about.scope}",
        Label("Run for", "실행 구분"): about.run_for,
        Label("Grader", "채점기"): about.grader,
        Label("Model", "모델"): model_name(info),
        Label("Command", "명령"): info.command,
        Label("Run", "실행 ID"): f"{info.id} ({info.runner}, {info.created})",
        Label("Regraded or retried from", "재채점 또는 재시도의 원본"): info.parent,
    }
    rows = [[Cell(name), Cell(value)] for name, value in facts.items() if value]
    return Section(SOURCE, rows=rows, view=SOURCE, in_terminal=False)


def _samples(run: Run, results: Sequence[Result], title: Label, verdicts: tuple[Verdict, ...]) -> Section:
    """The first of each category, then the second of each, and so on."""
    by_category: defaultdict[str, list[Result]] = defaultdict(list)
    for result in (result for verdict in verdicts for result in results if result.verdict == verdict):
        by_category[result.type].append(result)
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_category.values())))
    rows = [_sample(run, result) for result in islice(in_turn, max(SAMPLED, len(by_category)))]
    columns: list[str | Label] = [CASE, VERDICT, Label("Question", "질문")]
    columns += [Label("Expected", "기대한 호출"), Label("Actual", "실제 응답")]
    paragraphs: list[str | Label] = [] if rows else [Label("There are none.", "해당하는 케이스가 없습니다.")]
    return Section(title, paragraphs, columns, rows, SAMPLES, in_terminal=False)


def _sample(run: Run, result: Result) -> list[Cell]:
    case = run.case(result.key)
    seen = run.transcript(result.key)
    actual = [*map(str, seen.calls)] or [f'"{shorten(reply.text, 300)}"' for reply in seen.replies]
    if check := result.deciding:
        evident = check.failure in ("not_called", "wrong_tool", "extra_call")  # from the two calls beside each other
        actual.append(f"→ {check.failure if evident else shorten(check.detail, 300)}")
    return [
        _name(run, result),
        Cell(result.verdict, result.verdict),
        Cell(shorten(question_of(case), 500)),
        Cell(_expected(next(check for check in case.expect if isinstance(check, BfclCheck)))),
        Cell("\n".join(actual)),
    ]


def _expected(check: BfclCheck) -> str | Label:
    if check.truth == "any call":
        return Label("any call", "아무 함수나 호출")
    calls = (
        f"{call.tool}({', '.join(f'{name}={spell_allowed(allowed)}' for name, allowed in call.args.items())})"
        for call in check.truth
    )
    return "\n".join(shorten(call, 500) for call in calls) or Label("no call", "호출 없음")
