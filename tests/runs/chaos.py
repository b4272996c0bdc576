"""A server that throttles, stalls, drops connections and sends garbage, and what must hold all the same."""

import random

from tests.core.worlds import OK, case, shop
from tests.stubs import GeminiStub, Raw, fail

RETRIED = ["minute_quota", "overloaded", "html", "disconnect", "half_body", "hang", "drip"]
FINAL = ["zero_bytes", "empty_object", "not_json", "html_ok", "blocked_prompt", "empty_stop", "malformed_call"]


def suite(episodes):
    """`calls: []` is the check that a broken response would pass if it were taken for "no call"."""
    return shop(*(case(id=str(n), user=[f"{n}", "More.", "Bye."], expect=[{"calls": []}]) for n in range(episodes)))


def server(share):
    draw = random.Random(1)

    def answer(asked):
        if draw.random() >= share:
            return OK
        return draw.choice([*map(fail, RETRIED + FINAL), Raw(draw.randbytes(200)), Raw(b"[" * 5000)])

    return GeminiStub(answer=answer)


def audit(run, stub, episodes):
    """Each episode has one result, and it is PASS only if the server really gave all three answers."""
    results = list(run.recorded())
    assert sorted(int(result.case) for result in results) == list(range(episodes))
    answered = {asked.user[0] for asked in stub.requests if asked.step == 2 and b"Thank you." in asked.reply}
    assert {result.case for result in results if result.verdict == "PASS"} <= answered
    assert {result.verdict for result in results} == {"PASS", "ERROR"}
    for result in results:
        problems = [e for e in run.files(result.key).events() if e.kind == "model" and e.response.problem]
        assert bool(problems) == (result.verdict == "ERROR")
    assert sum(result.requests for result in results) >= stub.count
