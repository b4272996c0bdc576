"""A FunctionChat-Bench run, by output type and by tool list type."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec

from graders.events import Verdict
from simulator.public.downloads import DataFile
from simulator.reports.benchmarks import SCOPE, SCORE_COLUMNS, files_section
from simulator.reports.overview import score_cells
from simulator.reports.sections import Cell, Label, Section
from simulator.runs.folder import Run
from simulator.runs.records import Result

OUTPUT_TYPES = {
    "call": Label("tool call", "도구 호출"),
    "completion": Label("answer completion", "답변 완성"),
    "slot": Label("slot question", "슬롯 질문"),
    "relevance": Label("relevance detection", "관련성 판별"),
}
SET = Label("Set", "세트")
NOT_COMPARABLE = Label(
    "Rules decide what they can. REVIEW counts as not passed until a judge or a person decides it. "
    "These are turnsim's verdicts, not the published FunctionChat-Bench scores.",
    "규칙으로 판정할 수 있는 것은 규칙이 판정합니다. REVIEW는 심판 모델이나 사람이 판정하기 전까지 통과로 세지 "
    "않습니다. turnsim의 판정이며, 공개된 FunctionChat-Bench 점수가 아닙니다.",
)


def sections(run: Run, results: Iterable[Result]) -> list[Section]:
    outputs: defaultdict[tuple[str, str], Counter[Verdict]] = defaultdict(Counter)
    tool_lists: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
    for result in results:
        outputs[result.suite, result.type][result.verdict] += 1
        for tag in result.tags if result.suite == "singlecall" else ():
            tool_lists[tag][result.verdict] += 1
    files = msgspec.convert(run.info.about["files"], list[DataFile])
    source = f"{run.info.about['source']}; {files[0].licence}; revision {files[0].revision}."
    by_output = Section(
        Label("By output type", "출력 유형별 결과"),
        [],
        [SET, Label("Output type", "출력 유형"), *SCORE_COLUMNS],
        [
            [Cell(suite.name), Cell(label), *score_cells(outputs[suite.name, output])]
            for suite in run.info.suites
            for output, label in OUTPUT_TYPES.items()
            if (suite.name, output) in outputs
        ],
        in_terminal=False,  # where the tables above it have the same counts
    )
    by_tool_list = Section(
        Label("singlecall by tool list type", "도구 목록 유형별 singlecall 결과"),
        columns=[Label("Tool list", "도구 목록"), *SCORE_COLUMNS],
        rows=[[Cell(kind), *score_cells(verdicts)] for kind, verdicts in tool_lists.items()],
    )
    tables = (section for section in (by_output, by_tool_list, files_section(files)) if section.rows)
    return [*tables, Section(SCOPE, [source, NOT_COMPARABLE])]
