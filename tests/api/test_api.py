import asyncio
import gc
import subprocess
import sys

import pytest

import simulator


def test_a_run_gives_its_results_and_leaves_the_process_as_it_was(suite, capfd, monkeypatch):
    for setting in ("freeze", "set_threshold"):
        monkeypatch.delattr(gc, setting)
    results = simulator.run(suite, "reference")
    assert (results.counts, results.passed, bool(results)) == ({"PASS": 1, "FAIL": 1, "REVIEW": 1}, False, False)
    assert "Go away." in results["suite/무례"].reason
    assert [reply.text for reply in results.transcript("greets").replies] == ["Hello."]
    assert list(simulator.open_run(results.path)) == list(results)
    assert (results.path / "SUMMARY.md").is_file()
    assert capfd.readouterr() == ("", "")


def test_both_forms_work_inside_a_running_loop(suite):
    async def cell():
        cases = simulator.load(suite, case="greets")
        return simulator.run(cases, "reference"), await simulator.run_async(cases, "reference", repeats=2)

    assert [results.counts for results in asyncio.run(cell())] == [{"PASS": 1}, {"PASS": 2}]


def test_a_run_that_reaches_its_cap_returns_what_it_has(suite, stub):
    results = simulator.run(suite, stub.model, base_url=stub.url, max_requests=1, concurrency=1)
    assert (results.counts, "cap of 1" in results.stopped) == ({"PASS": 1, "NOT_RUN": 2}, True)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (None, {}, "No model"),
        ("reference", {"repeat": 2}, "nearest is 'repeats'"),
        ("reference", {"repeats": 0}, ">= 1"),
    ],
)
def test_bad_input_raises_before_a_folder_is_made(turnsim, suite, model, options, message):
    with pytest.raises(simulator.BadInput, match=message):
        simulator.run(suite, model, **options)
    assert not (turnsim.folder / "results").exists()


def test_every_public_name_resolves():
    assert [getattr(simulator, name).__name__ for name in dir(simulator)] == simulator.__all__


def test_the_package_and_the_plugin_import_nothing_heavy():
    code = (
        "import pytest, sys; old = set(sys.modules); import simulator, pytest_turnsim; print(*set(sys.modules) - old)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert sorted(loaded.split()) == ["pytest_turnsim", "simulator"]
