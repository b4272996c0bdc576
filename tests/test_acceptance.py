from pathlib import Path


def test_each_behaviour_gets_the_verdict_that_its_tag_names(turnsim):
    outcome = turnsim("run", Path(__file__).with_name("acceptance"), "--model", "reference")
    results = list(outcome.run.results())
    assert len(results) == 41
    assert [(r.case, r.verdict, r.reason) for r in results if [r.verdict] != r.tags] == []
    assert outcome.status == 1
