"""One episode in the terminal, step by step."""

from collections.abc import Iterator

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fake_tools.state import MISSING, changed, differences, read, shown
from fake_tools.values import Json, as_json, as_text, dotted, shorten
from graders import events as ev
from graders.case import Case
from graders.checks.base import CheckResult
from simulator.reports.arguments import argument_rows
from simulator.reports.facts import model_name
from simulator.reports.screen import VERDICT_STYLES, plain
from simulator.runs.folder import Run
from simulator.runs.records import Result

LONGEST = 1500  # characters of a tool's result; the report has all of it
_DECIDERS = {"rule": "", "model": " (a judge model's verdict)", "person": " (a person's verdict)"}


def _call(tool: str, args: dict[str, Json]) -> Text:
    return plain(f"→ {tool}", "cyan") + plain(f"({', '.join(f'{n}={as_json(v)}' for n, v in args.items())})")


def _problem(problem: ev.Problem) -> Text:
    return plain(f"{problem.kind}: {problem.message}", "magenta")


def _step(event: ev.Event) -> tuple[str, Text] | None:
    """Who acted and what they did; None for what a reader can do without."""
    match event:
        case ev.UserMessage():
            return "user", plain(event.text) + plain(f"  (answers {', '.join(event.slots)})" * bool(event.slots), "dim")
        case ev.ModelTurn(response=response) if response.problem:
            return event.agent, plain(response.text and response.text + "\n") + _problem(response.problem)
        case ev.ModelTurn(response=response) if response.text.strip() and (response.calls or not event.delegated):
            return event.agent, plain(response.text)
        case ev.ToolCall():
            return event.agent, _call(event.tool, event.args)
        case ev.Approval():
            return "", plain(f"approval for {event.tool}: {'given' if event.approved else 'denied'}", "yellow")
        case ev.ToolResult(outcome="valid"):
            return "", plain(f"← {event.tool}: valid, not run", "dim")
        case ev.ToolResult():
            fault = f" {event.fault}{', effects applied' * event.applied}" if event.fault else ""
            head = plain(f"← {event.tool}: {event.outcome}{fault} ", "green" if event.outcome == "ok" else "yellow")
            return "", head + plain(shorten(as_text(event.result), LONGEST))
        case ev.Handoff():
            return event.agent, plain(f"⇒ handoff to {event.to}{event.reason and ': ' + event.reason}", "blue")
        case ev.Delegation():
            return event.agent, plain(f"⇒ delegates to {event.to}: ", "blue") + plain(event.task)
        case ev.DelegateAnswer():
            return event.agent, plain(f"⇐ answers {event.to}: ", "blue") + plain(event.text)
        case ev.Judgement():
            return "judge", plain(f"{event.model} says {event.verdict}: {event.reason}")
        case ev.End():
            return "end", _problem(event.problem) if event.problem else plain(event.reason, "dim")
    return None


def _state_diff(before: Json, after: Json, change: ev.StateChange) -> Text:
    if change.op == "remove":  # in a list, comparing would report every item that moved up
        return plain(f"state {dotted(change.path)}: {shown(read(before, change.path))} → {shown(MISSING)}", "blue")
    lines = [f"state {dotted(at)}: {shown(old)} → {shown(new)}" for at, old, new in differences(before, after)]
    more = [f"and {len(lines) - 10} more changes"] if len(lines) > 10 else []
    return plain("\n".join(lines[:10] + more) or f"state {dotted(change.path)}: written, with no change", "blue")


def _check(check: CheckResult) -> Text:
    marks = _DECIDERS[check.by] + " (advisory)" * check.advisory + (check.failure and f" [{check.failure}]")
    text = Text.assemble(
        plain(f"{check.verdict} {check.name}{marks}: ", f"bold {VERDICT_STYLES[check.verdict]}"), plain(check.detail)
    )
    return text + plain(f"\nTo decide: {check.question}" * (check.verdict == "REVIEW"))


def _comparison(check: CheckResult) -> Table | None:
    calls = check.expected, check.actual
    if not all(isinstance(call, dict) and "tool" in call for call in calls):
        return None
    table = Table(box=None, padding=(0, 2, 0, 0))
    for name in ("", "expected", "actual"):
        table.add_column(name, overflow="fold")
    table.add_row("tool", *(plain(as_text(call["tool"])) for call in calls))
    if check.failure == "wrong_tool":
        table.add_row("description", *(plain(call.get("description", "")) for call in calls))
    for row in argument_rows(check):
        cells = f"{row.name}{' ≠' * row.differs}", row.expected or "–", row.actual or "–"
        table.add_row(*map(plain, cells), style="red" if row.differs else None)
    return table


def _rows(case: Case, events: list[ev.Event], checks: list[CheckResult]) -> Iterator[tuple[str, str, Text | Table]]:
    for message in case.history:
        calls = [_call(call.function.name, call.function.arguments) for call in message.tool_calls or ()]
        said = [plain(shorten(message.text, LONGEST), "dim")] if message.text else []
        yield "", f"({message.role})", Text("\n").join(said + calls)
    state, waiting, was_read = case.start_state, [], False
    for event in events:
        step = _step(event)
        if isinstance(event, ev.StateChange):
            before, state = state, changed(state, event.op, event.path, event.value)
            step = "", _state_diff(before, state, event)
            if not event.path:  # a reading of a live service
                news = step if any(differences(before, state)) else None
                step, was_read = news if was_read else ("", plain("state read from the service", "blue")), True
        # A check on a response with no words of its own is shown under the call that it made.
        waiting += [check for check in checks if check.event == event.seq and check.verdict != "PASS"]
        if step:
            yield str(event.seq), *step
            for check in waiting:
                yield "", "▲", _check(check)
                if table := _comparison(check):
                    yield "", "", table
            waiting = []


def print_transcript(run: Run, result: Result, console: Console) -> None:
    case, events = run.case(result.key), run.files(result.key).events()
    title = f" {result.suite} / {result.case}" + f", trial {result.trial}" * (run.info.settings.repeats > 1)
    console.print(Text.assemble(plain(result.verdict, f"bold {VERDICT_STYLES[result.verdict]}"), plain(title, "bold")))
    console.print(plain(f"{result.type} · {result.stage} · model: {model_name(run.info)}\n", "dim"), soft_wrap=True)
    steps = Table.grid(padding=(0, 2, 0, 0))
    steps.add_column(justify="right", style="dim")
    steps.add_column(style="bold", max_width=20, overflow="fold")
    steps.add_column(overflow="fold")
    for seq, who, what in _rows(case, events, result.checks):
        steps.add_row(seq, plain(who), what)
    console.print(steps)
    if not result.checks:
        why = "This episode did not finish; above is what it had done." if events else f"Not run: {result.note}."
        console.print(plain(why, "yellow"))
        return
    if not events:
        console.print(plain("Its transcript is missing from the run folder.", "yellow"))
    console.print(plain("\nChecks", "bold"))
    for check in result.checks:
        where = plain("" if check.event is None else f"  (step {check.event})", "dim")
        console.print(Padding(_check(check) + where, (0, 0, 0, 2), expand=False))
    if result.waived:
        console.print(plain(f"  waived: {', '.join(result.waived)}", "yellow"))
