from tests.runs import chaos


def test_each_episode_ends_with_one_result_and_no_error_passes(turnsim):
    turnsim.write("suite.yaml", chaos.suite(100))
    with chaos.server(0.15) as stub:
        outcome = turnsim.on(stub, "run", "suite.yaml", "--concurrency", 64, "--timeout", 1, "--retries", 1)
    assert outcome.status == 3
    chaos.audit(outcome.run, stub, 100)
