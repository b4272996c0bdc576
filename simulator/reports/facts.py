"""What a reader must know about a run before trusting its numbers."""

from collections.abc import Iterator

from fake_tools.values import as_text
from simulator.reports.sections import Cell, Label, Section
from simulator.reports.tally import Tally
from simulator.runs.records import RunInfo
from simulator.settings import Settings

SCRIPTED = Label(
    "The model is scripted or replayed: this shows that the plumbing works, and nothing about a model.",
    "스크립트 또는 재생 모델입니다. 실행 경로가 동작한다는 것만 보여 주며, 모델의 성능과는 무관합니다.",
)
_TOOLS = {
    "simulated": Label("fake", "가짜 도구"),
    "decision_only": Label("not run in decision_only", "decision_only에서는 실행 안 함"),
    "live": Label("real (live)", "실제 도구 (live)"),
}


def model_name(info: RunInfo) -> str:
    return f"{info.model} (scripted or replayed)" if info.scripted else info.model


def headline(run: RunInfo, tally: Tally) -> list[tuple[Label, str | Label]]:
    """The facts that stand at the top of every summary."""
    stages = [_TOOLS[stage] for stage in dict.fromkeys(scope.stage for scope in tally.tables)]
    return [
        (Label("Model", "모델"), run.model),
        (Label("Tools", "도구"), Label("; ".join(s.en for s in stages), "; ".join(s.ko for s in stages))),
        (Label("Run by", "실행자"), run.runner),
        (Label("Date", "일시"), run.created.replace("T", " ").replace("+00:00", " UTC")),
    ]


def notices(run: RunInfo, tally: Tally) -> Iterator[Label]:
    if run.scripted:
        yield SCRIPTED
    if count := tally.by_judge:
        yield Label(
            f"In {count} episode(s) a judge model decided a check, so that verdict is a model's.",
            f"에피소드 {count}개에는 심판 모델이 판정한 검사가 있습니다.",
        )
    if count := tally.by_person:
        yield Label(
            f"In {count} episode(s) a person decided a check. The figures follow; the automatic verdicts are kept.",
            f"에피소드 {count}개에는 사람이 판정한 검사가 있습니다. 집계는 이를 따르며, 자동 판정도 보존됩니다.",
        )


def about_section(run: RunInfo, tally: Tally) -> Section:
    usual = Settings()
    settings = (
        f"{name}={as_text(value)}" + " (not sent: the model ignores it)" * (name in run.not_sent)
        for name in usual.__struct_fields__
        if (value := getattr(run.settings, name)) != getattr(usual, name) or name in ("repeats", "seed")
        if name != "model"
    )
    suites = (f"{suite.name} {suite.version}".strip() + f" ({suite.hash})" for suite in run.suites)
    facts = {
        Label("Run", "실행 ID"): run.id,
        Label("Made from the run", "원본 실행"): run.parent,
        Label("Command", "명령"): run.command,
        Label("Model versions", "모델 버전"): ", ".join(sorted(tally.model_versions)),
        Label("Settings (the rest are defaults)", "설정 (나머지는 기본값)"): ", ".join(settings),
        Label("Suites", "스위트"): ", ".join(suites),
        Label("Checks", "검사"): ", ".join(run.graders),
        Label("turnsim", "turnsim"): f"{run.product_version} ({run.code_hash[:12]})",
    }
    rows = [[Cell(name), Cell(value)] for name, value in facts.items() if value]
    return Section(Label("About this run", "실행 정보"), rows=rows, in_terminal=False)
