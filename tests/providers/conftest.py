"""Real clients, connected to stubs."""

import asyncio
import os
import socket
from contextlib import ExitStack

import pytest

from simulator.models.base import Conversation, Declaration, Menu, Message, Request
from simulator.models.providers import attempts, connect
from simulator.models.throttle import Throttle
from simulator.settings import Settings
from tests.stubs import GeminiStub, OpenAIStub

PLACE = {"type": "object", "properties": {"place": {"type": "string"}}, "required": ["place"]}


def menu(*names, schema=PLACE):
    return Menu([Declaration(name, f"Does {name}.", schema) for name in names])


class AzureStub(OpenAIStub):
    """Reaches the general LangChain path through a real provider package."""

    model = "azure_openai:stub"
    url = None

    @property
    def env(self):
        return {"AZURE_OPENAI_ENDPOINT": self.origin, "AZURE_OPENAI_API_KEY": self.key, "OPENAI_API_VERSION": "1"}

    def read(self, asked):
        asked.path = "/v1/chat/completions"
        asked.headers["authorization"] = f"Bearer {asked.headers.get('api-key')}"
        super().read(asked)


class Client:
    """A model, its stub, and one conversation between them."""

    def __init__(self, stub, run, model=None, url=None, **settings):
        self.stub, self.run, self.throttle = stub, run, Throttle()
        self.model = connect(model or stub.model, Settings(**settings), self.throttle, url or stub.url)
        self.conversation = Conversation([Message("user", "Hello.")])
        self.menu = menu("tool")
        self.exchanges = []

    def request(self, system="", **more):
        return Request(system, self.conversation, self.menu, record=self.exchanges.append, **more)

    def ask(self, **more):
        return self.run(self.model.respond(self.request(**more)))

    def step(self, *results):
        """Ask, and add the response and its calls' results to the conversation."""
        response = self.ask()
        assert not response.problem, (response.problem, self.stub.rejections)
        self.conversation.add(Message("assistant", response.text, response.calls, response.native))
        for call, result in zip(response.calls, results, strict=True):
            self.conversation.add(Message("tool", call=call, result=result))
        return response

    @property
    def admitted(self):
        with self.throttle.pace() as pace:
            return pace.sent

    @property
    def sent(self):
        return self.stub.requests[-1]


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("GEMINI_", "GOOGLE_", "OPENAI_", "AZURE_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)
    monkeypatch.setattr(attempts, "FIRST_WAIT", dict.fromkeys(attempts.FIRST_WAIT, 0.004))


@pytest.fixture
def start(monkeypatch):
    """`start(GeminiStub(...), retries=0)` serves the stub and connects to it."""
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner())

        def start(stub, env=None, **settings):
            stack.enter_context(stub)
            for name, value in (stub.env if env is None else env).items():
                monkeypatch.setenv(name, value)
            client = Client(stub, runner.run, **settings)
            stack.callback(lambda: runner.run(client.model.close()))
            return client

        yield start


@pytest.fixture(params=[GeminiStub, OpenAIStub], ids=["gemini", "openai"])
def stub(request):
    """Each kind of stub whose client we wrote."""
    return request.param


@pytest.fixture
def closed_url():
    """A port that this test holds, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
