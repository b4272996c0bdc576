import pytest

from tests.runs.shopper import STEPS, shopper, suite, verdicts
from tests.stubs import GeminiStub


@pytest.fixture
def record(turnsim, monkeypatch):
    turnsim.write("suite.yaml", suite(4))
    with GeminiStub(answer=shopper) as stub:
        run = turnsim.on(stub, "run", "suite.yaml").run
    monkeypatch.delenv("GEMINI_API_KEY")
    return run


def transcripts(run):
    return {path.name: path.read_bytes() for path in (run.path / "transcripts").iterdir()}


def test_a_replay_needs_no_key_and_gives_the_same_transcripts(turnsim, record):
    outcome = turnsim("run", "suite.yaml", "--model", f"replay:{record.path}")
    assert outcome.verdicts == verdicts(4) and transcripts(outcome.run) == transcripts(record)
    assert outcome.run.info.scripted and "replay:" in outcome.stdout


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"instructions": "Be brief."}, "system prompt of assistant changed"),
        ({"tools": {"stock": {"description": "How few there are."}}}, 'description of stock was "How many there are."'),
        ({"state": {"stock": {"A-1": 5}, "orders": []}}, "the result of stock changed"),
    ],
)
def test_a_changed_request_is_an_error_that_says_what_changed(turnsim, record, changes, words):
    outcome = turnsim("run", turnsim.write("suite.yaml", suite(1, **changes)), "--model", f"replay:{record.path}")
    assert outcome.result.verdict == "ERROR" and words in outcome.result.reason


def test_with_a_fallback_an_edit_costs_only_what_follows_it(turnsim, record):
    edited = suite(4)
    edited["cases"][0]["state"] = {"stock": {"A-1": 5}}
    turnsim.write("suite.yaml", edited)
    with GeminiStub(answer=shopper) as stub:
        turnsim.trust(stub)
        replay = "--model", f"replay:{record.path}", "--fallback", stub.model, "--base-url", stub.url
        outcome = turnsim("run", "suite.yaml", *replay)
    assert (outcome.verdicts, stub.count, stub.rejections) == (verdicts(4), STEPS - 1, [])


def test_one_trials_record_never_serves_another(turnsim, record):
    outcome = turnsim("run", "suite.yaml", "--case", "c0", "--repeats", 2, "--model", f"replay:{record.path}")
    assert [result.verdict for result in outcome.run.results()] == ["PASS", "ERROR"]
