import errno
import random
import signal
import sys
from collections import Counter

import pytest

from simulator.runs import lines
from simulator.runs.folder import Run
from tests.runs.shopper import STEPS, shopper, suite, verdicts, wait_for
from tests.stubs import GeminiStub, OpenAIStub, fail


def only_run(turnsim):
    (folder,) = (turnsim.folder / "results").iterdir()
    return Run(folder)


def recorded(run):
    results = list(run.recorded())
    assert len(results) == len({result.key for result in results})
    return {result.case: result.verdict for result in results}


def test_a_run_killed_at_random_points_repeats_only_what_was_in_flight(turnsim):
    turnsim.write("suite.yaml", suite(20))
    kills, concurrency = sorted(random.Random(7).sample(range(2, 45, 8), 3)), 3
    with OpenAIStub(answer=shopper, latency=0.03) as stub:
        turnsim.trust(stub)
        command = ["run", "suite.yaml", "--concurrency", concurrency, *stub.options]
        for count in kills:
            process = turnsim.start(*command)
            wait_for(lambda: stub.count >= count, process)  # noqa: B023
            if count == kills[0]:
                assert "another turnsim process" in turnsim("resume", only_run(turnsim).path).stderr
            process.kill()
            process.communicate()
            command = ["resume", only_run(turnsim).path]
        assert turnsim(*command).status == 1
    assert recorded(only_run(turnsim)) == verdicts(20)
    assert 0 <= stub.count - 20 * STEPS <= len(kills) * concurrency


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one child process")
def test_after_ctrl_c_finished_episodes_are_kept_and_the_rest_are_not_run(turnsim):
    turnsim.write("suite.yaml", suite(3))
    with OpenAIStub(answer=lambda asked: fail("hang") if stub.count > STEPS + 1 else shopper(asked)) as stub:
        turnsim.trust(stub)
        process = turnsim.start("run", "suite.yaml", "--concurrency", 1, *stub.options)
        wait_for(lambda: stub.count == STEPS + 2, process)
        process.send_signal(signal.SIGINT)
        _, stderr = process.communicate()
    run = only_run(turnsim)
    assert process.returncode == 3 and "turnsim resume" in stderr and "Traceback" not in stderr
    assert [result.verdict for result in run.results()] == ["PASS", "NOT_RUN", "NOT_RUN"]
    assert (run.path / "RESULTS.csv").read_text(encoding="utf-8").count("NOT_RUN") >= 2


def test_a_daily_quota_stops_the_run_and_resume_goes_on_from_the_middle_of_an_episode(turnsim):
    turnsim.write("suite.yaml", suite(4))
    with GeminiStub(answer=lambda asked: fail("daily_quota") if stub.count == 5 else shopper(asked)) as stub:
        first = turnsim.on(stub, "run", "suite.yaml", "--concurrency", 1)
        assert (first.status, stub.count) == (3, 5) and "turnsim resume" in first.stderr
        assert Counter(first.verdicts.values()) == {"PASS": 1, "NOT_RUN": 3}
        before = (first.run.path / "results.jsonl").read_bytes()
        turnsim("resume", first.run.path)
    assert (recorded(first.run), stub.count, stub.rejections) == (verdicts(4), 4 * STEPS + 1, [])
    assert (first.run.path / "results.jsonl").read_bytes().startswith(before)


def test_a_run_says_what_it_expects_and_keeps_to_its_cap(turnsim):
    turnsim.write("suite.yaml", suite(4))
    with OpenAIStub(answer=shopper) as stub:
        first = turnsim.on(stub, "run", "suite.yaml", "--max-requests", 5)
        assert (first.status, stub.count) == (3, 5) and "about 12 requests expected" in first.stdout
        turnsim("resume", first.run.path)
    assert (recorded(first.run), stub.count) == (verdicts(4), 4 * STEPS)


def test_a_full_disk_leaves_a_run_that_can_be_resumed(turnsim, monkeypatch):
    real, room = lines.append, iter(range(12))

    def filling(path, records):
        if next(room, None) is None:
            with open(path, "ab") as file:  # noqa: PTH123
                file.write(b'{"kind": "mod')
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, records)

    turnsim.write("suite.yaml", suite(4))
    with OpenAIStub(answer=shopper) as stub:
        with monkeypatch.context() as patch:
            patch.setattr(lines, "append", filling)
            first = turnsim.on(stub, "run", "suite.yaml", "--concurrency", 1)
        assert first.status == 3 and "No space left" in first.stderr
        turnsim("resume", first.run.path)
    assert recorded(first.run) == verdicts(4) and stub.count <= 4 * STEPS + 1
    assert all(first.run.files(key).exchanges() for key in first.run.planned())


def test_retrying_errors_makes_a_new_run_and_asks_only_from_the_error_on(turnsim):
    turnsim.write("suite.yaml", suite(2))
    with GeminiStub(answer=lambda asked: fail("safety") if stub.count == STEPS else shopper(asked)) as stub:
        first = turnsim.on(stub, "run", "suite.yaml", "--concurrency", 1)
        second = turnsim("resume", first.run.path, "--retry-errors")
    assert (first.verdicts, second.verdicts) == ({"c0": "ERROR", "c1": "PASS"}, verdicts(2))
    assert (second.run.info.parent, stub.count, stub.rejections) == (first.run.info.id, 2 * STEPS + 1, [])


def test_repeats_and_new_runs_measure_the_model_anew(turnsim):
    turnsim.write("suite.yaml", suite(1))
    with OpenAIStub(answer=shopper) as stub:
        for _ in range(2):
            turnsim.on(stub, "run", "suite.yaml", "--repeats", 3, "--concurrency", 1)
    assert stub.count == 2 * 3 * STEPS
