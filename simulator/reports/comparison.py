"""What `turnsim compare` shows."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import asdict

from fake_tools.state import shown
from fake_tools.values import dotted
from graders.events import Event
from simulator.compare.pairing import Comparison, Pair, Side, changed_cases, sign_test
from simulator.compare.parting import first_parting
from simulator.reports.overview import CASE
from simulator.reports.sections import Cell, Label, Section
from simulator.reports.tally import Scope
from simulator.runs.changes import played_changes
from simulator.runs.folder import Run
from simulator.runs.records import Key

SIGNIFICANT = 0.05
MOST_ROWS = 200
SETTINGS = ("agent", "base_url", "judge", "user_model", "temperature", "max_tokens", "repeats", "seed")
LISTS = {
    "broke": Label("Broke", "나빠진 케이스"),
    "fixed": Label("Fixed", "좋아진 케이스"),
    "undecided": Label("Undecided in one run", "한쪽이 미결인 케이스"),
}


def sections(comparison: Comparison) -> list[Section]:
    found = [_differences(comparison), _rates(comparison)]
    for change, title in LISTS.items():
        pairs = [pair for pair in comparison.pairs if pair.change == change]
        columns: list[str | Label] = ["A", "B", CASE, Label("Where they part", "갈라지는 지점")]
        rows = [_row(comparison, pair) for pair in pairs[:MOST_ROWS]]
        if pairs:
            found.append(Section(_counted(title, len(pairs)), _cut(len(pairs)), columns, rows, as_list=True))
    if edited := [pair.after.case for pair in comparison.pairs if pair.edited]:
        title = Label("Expectations edited in between", "그사이 기대값이 바뀐 케이스")
        note = Label("These are left out of the paired test.", "이 케이스는 대응 검정에서 제외했습니다.")
        rows = [[Cell(case.suite), Cell(case.id)] for case in edited[:MOST_ROWS]]
        columns = [Label("Suite", "스위트"), CASE]
        found.append(Section(_counted(title, len(edited)), [note, *_cut(len(edited))], columns, rows))
    return found


def _counted(title: Label, count: int) -> Label:
    return Label(*(f"{words} ({count})" for words in title))


def _cut(count: int) -> list[str | Label]:
    return [Label(f"The first {MOST_ROWS} are listed.", f"처음 {MOST_ROWS}개만 표시합니다.")] * (count > MOST_ROWS)


def _facts(run: Run) -> dict[str, str]:
    settings = asdict(run.info.settings)
    model = run.info.model + (" (scripted or replayed: it shows nothing about a model)" if run.info.scripted else "")
    facts = {"run": run.info.id, "model": model, "turnsim code": run.info.code_hash[:12]}
    return facts | {name: "-" if settings[name] is None else str(settings[name]) for name in SETTINGS}


def _differences(comparison: Comparison) -> Section:
    old, new = _facts(comparison.before), _facts(comparison.after)
    rows = {name: (old[name], new[name]) for name in old if name in ("run", "model") or old[name] != new[name]}
    for pair in comparison.pairs:
        for path, before, after in played_changes(pair.before.case, pair.after.case):
            shared = path[0] in ("agents", "tools", "state", "context", "now")
            rows.setdefault(dotted(path) if shared else f"{pair.after.case.id}: {dotted(path)}", _apart(before, after))
    table = [[Cell(name), Cell(before), Cell(after)] for name, (before, after) in list(rows.items())[:MOST_ROWS]]
    return Section(Label("What differs", "두 실행의 차이"), _cut(len(rows)), ["", "A", "B"], table)


def _apart(before: object, after: object) -> tuple[str, str]:
    """Long texts are shown from just before the point at which they differ."""
    if isinstance(before, str) and isinstance(after, str):
        common = next((n for n, (a, b) in enumerate(zip(before, after + "\0", strict=False)) if a != b), len(before))
        if common > 60:
            before, after = ("…" + text[common - 40 :] for text in (before, after))
    return shown(before), shown(after)


def _rates(comparison: Comparison) -> Section:
    tables: dict[str, list[Pair]] = {}
    for pair in comparison.pairs:
        case = pair.after.case
        tables.setdefault(str(Scope(evaluation=case.evaluation, suite=case.suite, stage=case.stage)), []).append(pair)
    notes: list[str | Label] = [
        Label(
            f"The test is an exact paired sign test over cases, at {SIGNIFICANT:.0%}.",
            f"케이스 단위의 대응 부호 검정(유의수준 {SIGNIFICANT:.0%})입니다.",
        )
    ]
    if any(comparison.unpaired):
        en, ko = "Not compared: {} case(s) only in A, {} only in B.", "비교 제외: A에만 {}개, B에만 {}개."
        notes.append(Label(en.format(*comparison.unpaired), ko.format(*comparison.unpaired)))
    columns: list[str | Label] = ["", "A PASS", "B PASS", LISTS["broke"], LISTS["fixed"], Label("Difference", "차이")]
    rows = [[Cell(name), *_rate_cells(pairs)] for name, pairs in tables.items()]
    return Section(Label("Cases in both runs", "공통 케이스"), notes, columns, rows)


def _rate_cells(pairs: list[Pair]) -> Iterator[Cell]:
    for sides in ([pair.before for pair in pairs], [pair.after for pair in pairs]):
        yield Cell(f"{sum(side.verdicts['PASS'] for side in sides)}/{sum(side.verdicts.total() for side in sides)}")
    changes = Counter(pair.change for pair in pairs)
    yield Cell(str(changes["broke"]), "FAIL" if changes["broke"] else None)
    yield Cell(str(changes["fixed"]), "PASS" if changes["fixed"] else None)
    worse, better = changed_cases(pairs)
    p = sign_test(worse, better)
    if p >= SIGNIFICANT:
        yield Cell(Label(f"could be noise (p = {p:.2g})", f"우연일 수 있음 (p = {p:.2g})"))
    elif worse > better:
        yield Cell(Label(f"B is worse, by more than noise (p = {p:.2g})", f"B가 유의하게 나쁨 (p = {p:.2g})"), "FAIL")
    else:
        yield Cell(Label(f"B is better, by more than noise (p = {p:.2g})", f"B가 유의하게 좋음 (p = {p:.2g})"), "PASS")


def _verdicts(side: Side) -> Cell:
    if len(side.verdicts) == 1:
        return Cell(verdict := next(iter(side.verdicts)), verdict)
    return Cell(", ".join(f"{count} {verdict}" for verdict, count in side.verdicts.items()))


def _row(comparison: Comparison, pair: Pair) -> list[Cell]:
    def events(run: Run, side: Side, worse: bool) -> list[Event]:
        return run.files(Key.of(side.case, side.trials.get("FAIL" if worse else "PASS", 1))).events()

    fixed = pair.change == "fixed"
    before, after = events(comparison.before, pair.before, fixed), events(comparison.after, pair.after, not fixed)
    parting = first_parting(before, after)
    lines = [f"A: {parting[0]}", f"B: {parting[1]}"] if parting else ["The transcripts are the same."]
    lines.append(pair.before.reason if fixed else pair.after.reason or pair.before.reason)
    name = f"{pair.after.case.suite} / {pair.after.case.id}" + " (expectations edited)" * pair.edited
    return [_verdicts(pair.before), _verdicts(pair.after), Cell(name), Cell("\n".join(lines))]
