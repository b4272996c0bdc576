"""Damaged run folders, odd options and odd surroundings."""

import os
import subprocess
import sys

import pytest

from simulator.episodes.simulated_user import DONE
from simulator.review.decisions import Decision, add_decisions, final_results, run_mark
from simulator.runs.start import start_run
from simulator.settings import Settings
from tests.conftest import COMMAND
from tests.core.worlds import OK, ORDER, case, shop
from tests.stubs import OpenAIStub, call, say

TWO = shop(case(OK), case(ORDER, OK, id="bad", expect=[{"never": "order"}]))


def keep_lines(path, wanted):
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(line for line in lines if wanted(line)))


@pytest.mark.parametrize("name", ["cases.jsonl", "worlds.jsonl"])
def test_a_case_that_is_lost_from_the_folder_does_not_leave_the_denominator(turnsim, name):
    run = turnsim.play(TWO).run
    keep_lines(run.path / name, lambda line: b'never"' not in line and b'"hash"' not in line)
    outcome = turnsim("report", run.path)
    assert outcome.status == 2 and name in outcome.stderr


@pytest.mark.parametrize("wanted", [lambda line: b"tool_call" not in line, lambda line: False])
def test_a_transcript_that_has_lost_lines_is_not_regraded(turnsim, wanted):
    run = turnsim.play(TWO).run
    keep_lines(run.path / list(run.results())[1].transcript, wanted)
    assert turnsim("regrade", run.path).verdicts == {"it": "PASS", "bad": "NOT_RUN"}


def test_lost_results_are_rebuilt_by_a_resume(turnsim):
    first = turnsim.play(TWO)
    (first.run.path / "results.jsonl").unlink()
    assert "turnsim resume" in turnsim("compare", first.run.path, first.run.path).stderr
    turnsim("resume", first.run.path)
    assert first.verdicts == {"it": "PASS", "bad": "FAIL"}


@pytest.mark.parametrize("value", ["nan", "inf"])
@pytest.mark.parametrize("option", ["--timeout", "--rpm", "--temperature", "--min-pass"])
def test_a_number_that_is_not_finite_is_refused(turnsim, option, value):
    outcome = turnsim.play(TWO, option, value)
    assert (outcome.status, outcome.new_runs) == (2, []) and option in outcome.stderr


def test_a_closed_pipe_changes_neither_the_run_nor_its_exit_status(turnsim):
    turnsim.write("suite.yaml", shop(case(OK)))
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "run", "suite.yaml", "--model", "reference", "--junit", "out.xml"]
    status = subprocess.call(command, stdout=writer, stderr=writer)
    os.close(writer)
    assert status == 0 and (turnsim.folder / "out.xml").exists()


def test_a_locale_that_cannot_name_a_korean_file_is_explained(turnsim, monkeypatch):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "ascii")
    outcome = turnsim.play(shop(case(OK, id="주문")))
    assert outcome.status == 2 and "PYTHONUTF8=1" in outcome.stderr


def test_another_programs_arguments_are_not_recorded(turnsim, monkeypatch):
    cases = list(turnsim.play(TWO).run.cases.values())
    monkeypatch.setattr(sys, "argv", ["eval.py", "--password", "hunter2"])
    assert start_run(cases, Settings(model="reference"), turnsim.folder)[0].info.command == "eval"


def test_retrying_errors_keeps_what_people_decided_about_the_rest(turnsim):
    run = turnsim.play(shop(case(OK, expect=[{"review": "Polite."}]))).run
    where = {"run": run_mark(run), "suite": "suite", "case": "it", "trial": 1, "check": 0, "name": "review"}
    add_decisions(run, [Decision(**where, verdict="FAIL", by="Kim", at="2026-11-20T09:00:00Z")], run.recorded())
    assert [r.verdict for r in final_results(turnsim("resume", run.path, "--retry-errors").run)] == ["FAIL"]


def test_retrying_errors_asks_again_a_simulated_user_that_slipped(turnsim):
    turnsim.write("suite.yaml", shop(case(OK, user={"goal": "Say hello.", "max_turns": 1})))
    with OpenAIStub(call("order"), say("Hello."), say(DONE)) as stub:
        turnsim.trust(stub)
        first = turnsim("run", "suite.yaml", "--model", "reference", "--user-model", stub.model, "--base-url", stub.url)
        second = turnsim("resume", first.run.path, "--retry-errors")
    assert (first.result.deciding.failure, second.result.verdict) == ("user_error", "PASS")
