import subprocess
import sys

import pytest

import simulator


@pytest.fixture
def session(turnsim, capsys):
    def session(*args):
        status = pytest.main(["-q", "-s", "-p", "no:cacheprovider", "--assert=plain", *map(str, args)])
        return status, capsys.readouterr().out, [simulator.open_run(path) for path in turnsim.folder.glob("results/*")]

    return session


def test_nothing_is_collected_without_the_option(session, suite):
    status, _, runs = session("mine")
    assert (status, runs) == (pytest.ExitCode.NO_TESTS_COLLECTED, [])


def test_only_pass_passes_and_one_run_is_left(turnsim, session, suite):
    turnsim.write("mine/compose.yml", "services: {db: {image: x}}")
    turnsim.write("mine/all.yaml", {"include": "suite.yaml", "suite": "all"})
    status, shown, (run,) = session("mine", "--turnsim-model", "reference")
    assert (status, "2 failed, 1 passed" in shown, len(run)) == (1, True, 3)
    assert 'FAIL: says: "hello" is not in the replies: "Go away."' in shown
    assert "REVIEW: review: Kind?" in shown


def test_only_the_selected_cases_are_in_the_run(session, suite):
    status, _, (run,) = session(suite, "--turnsim-model=reference", "-k", "greets", "--turnsim-repeats=2")
    assert (status, run.counts) == (0, {"PASS": 2})


def test_nothing_is_paid_for_after_the_first_failure(turnsim, session, stub):
    turnsim.write("suite.yaml", {"cases": [{"id": name, "user": "Hi", "expect": [{"says": "bye"}]} for name in "abc"]})
    _, _, (run,) = session("suite.yaml", "-x", f"--turnsim-model={stub.model}", f"--turnsim-base-url={stub.url}")
    assert (stub.count, run.counts) == (1, {"FAIL": 1, "NOT_RUN": 2})


def test_a_spent_cap_ends_the_session_resumably(session, suite, stub):
    options = f"--turnsim-base-url={stub.url}", "--turnsim-max-requests=1", "--turnsim-concurrency=1"
    status, shown, _ = session("mine", f"--turnsim-model={stub.model}", *options)
    assert (status, "1 failed, 1 passed" in shown, "turnsim resume" in shown) == (1, True, True)


def test_a_broken_suite_is_an_error_with_its_line(turnsim, session):
    turnsim.write("mine/suite.yaml", "casse:\n  - expect: []")
    status, shown, _ = session("mine", "--turnsim-model=reference")
    assert (status, "suite.yaml:1: unknown key 'casse'" in shown) == (2, True)


def test_a_missing_key_is_told_once(session, suite):
    status, shown, runs = session("mine", "--turnsim-model=gemini:m")
    assert (status, "GEMINI_API_KEY" in shown, runs) == (2, True, [])


def test_a_table_is_collected_with_its_world(turnsim, session):
    turnsim("init", "shop", "--from", "shop")
    status, _, (run,) = session("shop/routing.csv", "--turnsim-with=shop/world.yaml", "--turnsim-model=reference")
    assert (status, run.passed) == (0, True)


def test_a_projects_own_files_of_our_names_hide_nothing(turnsim, suite):
    for name in ("conftest.py", "graders.py", "simulator.py", "fake_tools/__init__.py"):
        turnsim.write(name, "")
    command = [sys.executable, "-m", "pytest", "--turnsim-model=reference", "-k", "greets"]
    assert subprocess.run(command, capture_output=True).returncode == 0
