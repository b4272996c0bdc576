"""What the public benchmarks' sections share."""

from collections.abc import Iterable

from simulator.public.downloads import DataFile
from simulator.reports.screen import VERDICT_STYLES
from simulator.reports.sections import Cell, Label, Section

SCOPE = Label("Scope", "평가 범위")
SCORE_COLUMNS: list[str | Label] = [Label("Passed", "통과"), Label("Rate", "통과율"), *VERDICT_STYLES]


def files_section(files: Iterable[DataFile], view: Label | None = None) -> Section:
    rows = [[Cell(file.path), Cell(str(file.rows)), Cell(str(file.size)), Cell(file.sha256)] for file in files]
    columns: list[str | Label] = [Label("File", "파일"), Label("Rows", "행 수"), Label("Bytes", "바이트"), "SHA-256"]
    return Section(Label("Verified data files", "검증한 데이터 파일"), [], columns, rows, view, in_terminal=False)
