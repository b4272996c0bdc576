"""What `turnsim check` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import get_args

from rich.text import Text

from fake_tools.values import as_json
from simulator.authoring.yaml_text import to_yaml
from simulator.reports.screen import VERDICT_STYLES, plain
from simulator.selfcheck.agent import Kind
from simulator.selfcheck.trial import Finding, Trial

_LABELS = {"PASS": "SURVIVED", "ERROR": "ERROR", "REVIEW": "REVIEW", "FAIL": "caught"}
_STYLES = {"PASS": "red", "FAIL": "green"}  # here it is a flawed agent's PASS that is bad news
_MARGIN = " " * 13


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _row(label: str, style: str, text: str) -> Text:
    return Text.assemble(plain(f"    {label:<9}", style), plain(" ".join(text.split())))


def suite_lines(name: str, trials: Sequence[Trial], advice: Sequence[str], verbose: bool) -> Iterator[Text]:
    findings = [finding for trial in trials for finding in trial.findings]
    caught = sum(finding.result.verdict == "FAIL" for finding in findings)
    summary = f": {count(len(trials), 'case')}, {caught} of {count(len(findings), 'flawed agent')} caught"
    body: list[Text] = []
    for trial in trials:
        if rows := list(_case_lines(trial, verbose)):
            body += [plain(f"\n  {trial.case.id}", "bold") + plain(f"  {trial.case.origin}", "not bold dim"), *rows]
    if advice:
        body += [plain("\n  Advice on the tool menu", "bold"), *(plain(f"    {line}") for line in advice)]
    yield from (Text.assemble(plain(name, "bold"), plain(summary)), *body, plain(""))


def _case_lines(trial: Trial, verbose: bool) -> Iterator[Text]:
    if (result := trial.reference) and result.verdict != "PASS":
        how = {"FAIL": f"fails {result.name}", "REVIEW": f"is left to a person by {result.name}"}
        text = f"the reference {how.get(result.verdict, 'breaks off')}: {result.detail}"
        yield _row(result.verdict, VERDICT_STYLES[result.verdict], text)
    if trial.note:
        yield _row("note", "dim", trial.note)
    by_fix: dict[str, list[Finding]] = {}
    for finding in trial.findings:
        if verbose or finding.result.verdict != "FAIL":
            by_fix.setdefault(as_json(finding.fix), []).append(finding)
    for findings in sorted(by_fix.values(), key=lambda group: group[0].fix is None):
        for finding in findings:
            yield from _finding_lines(finding)
        for key, entries in (findings[0].fix or {}).items():
            owner = "case" if key == "expect" else "suite"
            guess = "" if trial.reference else " (a guess, with no reference to try it on)"
            yield plain(f"{_MARGIN}Add to the {owner}'s {key}{guess}:", "dim")
            yield plain(indent(to_yaml(entries), f"{_MARGIN}  ").rstrip("\n"), "cyan")


def _finding_lines(finding: Finding) -> Iterator[Text]:
    result = finding.result
    style = _STYLES.get(result.verdict, VERDICT_STYLES[result.verdict])
    ending = {"FAIL": f" ({result.name})", "REVIEW": f" is left to a person ({result.name})", "ERROR": " is not caught"}
    yield _row(_LABELS[result.verdict], style, f"an agent that {finding.does}{ending.get(result.verdict, '')}")
    if result.verdict == "ERROR":
        yield _row("", "", f"The scenario breaks: {result.detail}")
    elif finding.survived and not finding.fix:
        yield _row("", "", "No built-in check tells it from the reference; add a `review` or a `python` check.")


def total_lines(trials: Sequence[Trial], strict: bool) -> Iterator[Text]:
    findings = [finding for trial in trials for finding in trial.findings]
    tally = Counter((f.kind, "survived" if f.survived else f.result.verdict) for f in findings)
    if findings:
        yield plain(f"{'An agent that':<26}{'caught':>8}{'to a person':>13}{'survived':>10}", "bold")
    for kind in get_args(Kind):
        caught, left, survived = (tally[kind, outcome] for outcome in ("FAIL", "REVIEW", "survived"))
        if caught + left + survived:
            yield plain(f"{kind:<26}{caught:>8}{left:>13}") + plain(f"{survived:>10}", "red" if survived else "")
    if findings:
        yield plain("")
    if unproven := sum(trial.case.reference is None for trial in trials):
        yield plain(f"No reference in {count(unproven, 'case')}: only the silent agent was played there.")
    broken, hollow = sum(trial.broken for trial in trials), sum(trial.hollow for trial in trials)
    if broken:
        yield plain(f"The reference fails or breaks off in {count(broken, 'case')}.", "red")
    if hollow:
        yield plain(f"An agent that does nothing passes {count(hollow, 'case')} whose reference acts.", "red")
    if survivors := sum(finding.survived for finding in findings):
        hint = "" if strict or broken or hollow else " With --strict, that is exit status 1."
        yield plain(f"{count(survivors, 'flawed agent')} survived.{hint}", "red" if strict else "yellow")
    elif not broken:
        reviewed = sum(finding.result.verdict == "REVIEW" for finding in findings)
        rest = f", but {reviewed} would need a person or a judge to catch" if reviewed else ""
        yield plain(f"No flawed agent passed in {count(len(trials), 'case')}{rest}.", "yellow" if rest else "green")
