import pytest

from tests.agents.support import EXAMPLES, case, of_kind, shop
from tests.stubs import GeminiStub, call, fail, say

USER = {"goal": "Buy a pen.", "facts": {"item": "blue pen"}, "persona": "Curt.", "max_turns": 2}
SALE = case("c", [{"called": "buy"}], say("Which item?"), call("buy", item="pen"), say("There."), user=USER)


def scripted(turnsim, *steps):
    script = turnsim.write("user.jsonl", [{"case": "c", "script": list(steps)}])
    return turnsim("run", shop(turnsim, SALE), "--model", "reference", "--user-model", f"script:{script}")


def test_the_example_passes(turnsim):
    user = f"script:{EXAMPLES / 'simulated_user.jsonl'}"
    assert turnsim("run", EXAMPLES / "simulated_user.yaml", "--model", "reference", "--user-model", user).status == 0


def test_a_message_beside_done_is_still_acted_on(turnsim):
    outcome = scripted(turnsim, say("Hello. [DONE]"), say("A pen. [DONE]"))
    assert outcome.result.verdict == "PASS"
    assert [message.text for message in of_kind(outcome.events, "user")] == ["Hello.", "A pen."]


@pytest.mark.parametrize(
    "steps",
    [
        [say("[DONE]")],
        [say("Hello."), say("[DONE]"), say("[DONE]")],
        [say("Hello."), say(" ")],
        [say("Hello."), call("buy")],
        [say("Hello."), say("A pen."), say("And more.")],
    ],
)
def test_its_failure_is_an_error(turnsim, steps):
    result = scripted(turnsim, *steps).result
    assert result.verdict == "ERROR" and "the simulated user" in result.reason


def test_it_sees_only_replies_and_is_replayed(turnsim):
    suite = shop(turnsim, SALE)
    with GeminiStub(say("Hello."), say("A pen."), say("[DONE]"), fail("html_ok")) as stub:
        turnsim.trust(stub)
        options = "--model", "reference", "--user-model", stub.model, "--user-base-url", stub.url
        first = turnsim("run", suite, *options)
        assert first.status == turnsim("run", suite, "--model", f"replay:{first.run.path}").status == 0
        assert turnsim("run", suite, *options, "--retries", 0).result.verdict == "ERROR"
    last = stub.requests[2]
    assert last.user[1:] == ["Which item?", "There."] and "blue pen" in last.system and not last.tools


def test_it_needs_a_model(turnsim):
    outcome = turnsim("run", shop(turnsim, SALE), "--model", "reference")
    assert outcome.status == 2 and "--user-model" in outcome.stderr
