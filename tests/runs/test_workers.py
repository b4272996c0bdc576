import time

import pytest
from distributed import LocalCluster

from tests.core.worlds import OK, case
from tests.runs.shopper import STEPS, shopper, suite, verdicts
from tests.stubs import OpenAIStub, call

KILLS_ITS_WORKER = """
import os, pathlib

def die(args, state):
    mark = pathlib.Path(__file__).with_name("died")
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return {"returns": "survived"}
"""


@pytest.fixture(params=["processes", "cluster"])
def elsewhere(request, turnsim):
    if request.param == "processes":
        yield "--workers", 2
    else:
        turnsim.trust(OpenAIStub())  # a cluster's workers need the key in their own environment
        with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
            yield "--cluster", cluster.scheduler_address


def test_workers_give_the_same_verdicts_keep_one_pace_and_survive_a_loss(turnsim, elsewhere):
    turnsim.write("tools.py", KILLS_ITS_WORKER)
    cases = suite(12, tools={"die": {"python": "tools.py:die"}})
    cases["cases"].append(case(id="risky", user="Die.", expect=[{"called": {"tool": "die", "outcome": "ok"}}]))
    turnsim.write("suite.yaml", cases)
    arrivals = []

    def answer(asked):
        arrivals.append(time.monotonic())
        return shopper(asked) if asked.user != ["Die."] else OK if asked.results else call("die")

    with OpenAIStub(answer=answer) as stub:
        outcome = turnsim.on(stub, "run", "suite.yaml", "--rpm", 1500, *elsewhere)
    assert outcome.verdicts == verdicts(12) | {"risky": "PASS"}, outcome.stderr
    assert (turnsim.folder / "died").exists()
    assert len(list(outcome.run.recorded())) == 13 and stub.count <= 12 * STEPS + 2 + 4
    assert min(late - early for early, late in zip(arrivals, arrivals[20:], strict=False)) > 15 * 0.04


def test_an_episode_that_always_kills_its_worker_is_an_error_and_costs_one_request(turnsim):
    turnsim.write("tools.py", "import os\n\ndef die(args, state):\n    os._exit(1)\n")
    turnsim.write("suite.yaml", suite(1, tools={"die": {"python": "tools.py:die"}}))
    with OpenAIStub(call("die")) as stub:
        outcome = turnsim.on(stub, "run", "suite.yaml", "--workers", 2)
    assert (outcome.result.deciding.failure, stub.count) == ("worker_lost", 1)


def test_a_cap_on_requests_holds_across_workers(turnsim):
    turnsim.write("suite.yaml", suite(12))
    with OpenAIStub(answer=shopper) as stub:
        outcome = turnsim.on(stub, "run", "suite.yaml", "--workers", 2, "--max-requests", 7)
    assert stub.count == 7 and "turnsim resume" in outcome.stderr
