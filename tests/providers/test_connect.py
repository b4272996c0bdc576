"""Names, keys and addresses."""

import subprocess
import sys

import pytest

from simulator.errors import BadInput
from simulator.models.providers import connect
from simulator.models.throttle import Throttle
from simulator.runs.cast import Cast, completed
from simulator.settings import Settings
from tests.conftest import ROOT
from tests.stubs import GeminiStub, OpenAIStub, say


def refusal(name, url=None, **settings):
    with pytest.raises(BadInput) as raised:
        connect(name, Settings(**settings), Throttle(), url)
    return str(raised.value)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("gemini:gemini-3.5-flash", "Set GEMINI_API_KEY"),
        ("google_genai:gemini-3.5-flash", "Set GEMINI_API_KEY"),
        ("openai:gpt", "Set OPENAI_API_KEY"),
        ("gemini:", "provider:name"),
        ("gemini:../files", "not the name of a Gemini model"),
        ("gemni:flash", "did you mean 'gemini'"),
    ],
)
def test_a_model_that_cannot_be_used_says_what_to_do(name, advice):
    assert advice in refusal(name)


@pytest.mark.parametrize(("name", "advice"), [("anthropic:x", "turnsim[anthropic]"), ("groq:x", "langchain-groq")])
def test_a_missing_package_is_named(monkeypatch, name, advice):
    monkeypatch.setitem(sys.modules, f"langchain_{name[:-2]}", None)
    assert advice in refusal(name)


def test_missing_langchain_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "langchain.chat_models", None)
    assert "turnsim[langchain]" in refusal("groq:x")


@pytest.mark.parametrize(
    "url",
    [
        "http://me:hunter2@localhost/v1",
        "http://localhost/v1?key=hunter2",
        "http://localhost/#hunter2",
        "me:hunter2@localhost",
        "localhost:8080/hunter2",
        "ftp://localhost",
        "http://",
        "http://local host",
        "http://localhost:99999",
        "http://localhost:port",
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(url):
    message = refusal("openai:x", url)
    assert "base URL" in message and "hunter2" not in message


def test_a_damaged_key_is_refused_without_being_quoted(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "hunter2\u200bhunter2")
    message = refusal("gemini:x")
    assert "GEMINI_API_KEY" in message and "hunter2" not in message


def test_a_setting_that_the_library_refuses_is_bad_input(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", GeminiStub.key)
    assert refusal("gemini:x", temperature=5).endswith("temperature must be in the range [0.0, 2.0]")


@pytest.mark.parametrize(
    "env",
    [
        {"GEMINI_API_KEY": GeminiStub.key, "GOOGLE_API_KEY": "the-other-key"},
        {"GEMINI_API_KEY": "", "GOOGLE_API_KEY": GeminiStub.key},
        {"GEMINI_API_KEY": f' "{GeminiStub.key}"\r\n'},
    ],
)
def test_the_gemini_key_is_found_as_users_set_it(start, env):
    assert start(GeminiStub(say("Hi.")), env=env).ask().text == "Hi."


def test_a_compatible_server_needs_no_key_and_never_gets_openais(start):
    client = start(OpenAIStub(say("Hi.")), env={"OPENAI_API_KEY": "meant-for-openai-only"})
    client.stub.key = None
    assert client.ask().text == "Hi."
    assert "authorization" not in client.sent.headers


@pytest.mark.parametrize(
    ("name", "variable"), [("openai:x", "OPENAI_BASE_URL"), ("gemini:x", "GOOGLE_GEMINI_BASE_URL")]
)
def test_an_address_in_the_environment_is_neither_followed_nor_ignored(monkeypatch, closed_url, name, variable):
    for key in ("OPENAI_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.setenv(key, GeminiStub.key)
    monkeypatch.setenv(variable, closed_url)
    assert f"{variable} is set" in refusal(name)


def test_the_environment_cannot_redirect_requests(start, stub):
    with stub() as elsewhere:
        server = stub(say("Hi."))
        addresses = ["GOOGLE_GEMINI_BASE_URL", "OPENAI_BASE_URL", "LANGSMITH_GATEWAY", "HTTP_PROXY", "ALL_PROXY"]
        switches = ["GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GENAI_USE_ENTERPRISE", "LANGCHAIN_GOOGLE_USE_INTERACTIONS_API"]
        env = dict.fromkeys(addresses, elsewhere.origin) | dict.fromkeys(switches, "true")
        assert start(server, env=server.env | env | {"GOOGLE_GENAI_API_VERSION": "v1"}).ask().text == "Hi."
    assert elsewhere.count == 0


def test_https_goes_through_the_systems_proxy_which_sees_no_key(start, stub, closed_url):
    with stub() as proxy:
        server = stub()
        env = server.env | {"https_proxy": proxy.origin, "no_proxy": ""}
        with pytest.raises(BadInput, match="cannot be reached"):
            start(server, env=env, url=closed_url.replace("http", "https"), retries=0).ask()
    (asked,) = proxy.requests
    assert asked.method == "CONNECT" and stub.key not in str(asked)


def test_no_provider_library_is_loaded_until_it_is_used():
    code = "import sys, simulator.models.providers.openai; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, encoding="utf-8").split()
    assert not [name for name in loaded if name.startswith(("langchain", "google.genai", "openai"))]


def test_a_placeholder_key_is_not_cut_out_of_the_models_words(start):
    stub = OpenAIStub(say("Is there anything else?"))
    stub.key = "anything"
    assert start(stub).ask().text == "Is there anything else?"


@pytest.mark.parametrize(
    ("model", "helper"),
    [
        ("google_genai:a", "gemini:b"),
        ("gemini:a", "Google_GenAI:b"),
        ("OpenAI:a", "openai:b"),
        ("Reference", "openai:b"),
    ],
)
def test_the_judge_and_the_user_share_the_base_url_however_the_provider_is_spelled(
    monkeypatch, closed_url, model, helper
):
    monkeypatch.setenv("GEMINI_API_KEY", GeminiStub.key)
    cast = Cast(completed(Settings(model=model, judge=helper, user_model=helper, base_url=closed_url)), ())
    assert cast.judge.url.startswith(closed_url)
    assert cast.user_model.url.startswith(closed_url)
