import json

from tests.core.worlds import OK, case, shop
from tests.stubs import GeminiStub


def test_a_setting_that_was_not_sent_is_reported_as_such(turnsim):
    turnsim.write("suite.yaml", shop(case()))
    with GeminiStub(OK) as stub:
        turnsim.trust(stub)
        model = "--model", "gemini:gemini-3.8-flash", "--base-url", stub.url
        run = turnsim("run", "suite.yaml", *model, "--temperature", 0).run
    assert "temperature" not in stub.requests[0].json.get("generationConfig", {})
    assert json.loads((run.path / "run.json").read_bytes())["not_sent"] == ["temperature"]
    assert "not sent" in (run.path / "SUMMARY.md").read_text(encoding="utf-8")
