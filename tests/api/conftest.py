import pytest

from tests.stubs import OpenAIStub, say


def case(name, step, check=None):
    return {"id": name, "user": "Hi", "expect": [check or {"says": "hello"}], "reference": [step]}


@pytest.fixture
def stub(turnsim):
    """A model that always says hello."""
    with OpenAIStub(answer=lambda asked: say("Hello.")) as stub:
        turnsim.trust(stub)
        yield stub


@pytest.fixture
def suite(turnsim):
    cases = [
        case("greets", say("Hello.")),
        case("무례", say("Go away.")),
        case("open", say("Hi."), {"review": "Kind?"}),
    ]
    return turnsim.write("mine/suite.yaml", {"cases": cases})
