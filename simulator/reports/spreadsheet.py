"""RESULTS.csv: a row an episode."""

import csv
import re
from typing import TextIO

from fake_tools.values import Json, as_text, shorten
from graders.case import Case
from graders.transcript import spell_call
from simulator.reports.facts import model_name
from simulator.reports.screen import printable
from simulator.runs.folder import Run
from simulator.runs.records import Result
from simulator.secrets import scrub

COLUMNS = (
    *("evaluation", "suite", "stage", "type", "case", "verdict", "automatic_verdict", "decided_by", "failure"),
    *("reason", "question", "expected", "actual", "tags", "waived", "model", "transcript"),
    *("trial", "model_calls", "requests", "tokens_in", "tokens_out", "latency_ms"),
)
LONGEST = 30_000  # a cell of Excel's holds 32,767 characters
# Where the list separator is ";", Excel starts a new cell there, whatever the quotes say.
_FORMULA = re.compile(r'(\A\s*|;"?)(?=[=+\-@＝＋－＠])')
_SUSPECT = re.compile(r"[;\0][\s\"=+\-@＝＋－＠]")


def _inert(text: str) -> str:
    one_line = printable(text).replace("\n", " ").replace("\t", " ")
    return shorten(_FORMULA.sub(r"\1'", one_line), LONGEST)


def question_of(case: Case) -> str:
    """What the user opens with, or said last in the history."""
    if not isinstance(case.user, list):
        return case.user.goal
    if case.user:
        return case.user[0]
    return next((message.text for message in reversed(case.history) if message.role == "user"), "")


def _call(call: Json) -> str:
    if isinstance(call, dict) and "tool" in call:
        return spell_call(as_text(call["tool"]), call.get("args") or {})
    return "" if call is None else as_text(call)


class Spreadsheet:
    def __init__(self, file: TextIO, run: Run) -> None:
        self._run, self._model = run, model_name(run.info)
        self._write = csv.writer(file).writerow
        file.write("\ufeff")  # without it, Excel reads UTF-8 as the locale's encoding
        self._write(COLUMNS)

    def add(self, automatic: Result, result: Result) -> None:
        deciders = {check.by for check in result.checks}
        check = result.deciding
        texts = [
            *(result.evaluation, result.suite, result.stage, result.type, result.case),
            *(result.verdict, automatic.verdict, "+".join(sorted(deciders)), check.failure if check else ""),
            *(result.reason, scrub(question_of(self._run.case(result.key)))),
            *((_call(check.expected), _call(check.actual)) if check else ("", "")),
            *(", ".join(result.tags), ", ".join(result.waived), self._model, result.transcript),
        ]
        # Most rows need nothing done, and one look at the whole row costs far less than one at each cell.
        whole = "".join(texts)
        if not whole.isprintable() or len(whole) > LONGEST or _SUSPECT.search("\0" + "\0".join(texts)):
            texts = [_inert(text) for text in texts]
        figures = result.model_calls, result.requests, result.tokens.input, result.tokens.output, result.latency_ms
        self._write([*texts, result.trial, *figures])
