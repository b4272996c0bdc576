"""Gemini, through langchain-google-genai's client."""

import logging
import re
import warnings

import msgspec
from langchain_core.messages import HumanMessage
from langchain_google_genai import ChatGoogleGenerativeAI
from pydantic import SecretStr

from fake_tools.values import Json
from graders.events import Response
from simulator.errors import BadInput
from simulator.models.base import Request
from simulator.models.providers.access import find_key, refuse_hidden_address, unusable, without_redirects
from simulator.models.providers.attempts import Provider
from simulator.models.providers.connections import Connections, Endpoint
from simulator.models.providers.gemini_wire import GeminiDraft, read_reply, write_request
from simulator.models.providers.reading import Reply
from simulator.models.throttle import Throttle
from simulator.settings import Settings

ADDRESS = "https://generativelanguage.googleapis.com"


class WireChat(ChatGoogleGenerativeAI):
    """LangChain's Gemini model, opened at the level of bodies.

    Its own path alters schemas, drops call ids, turns 5.0 into 5, hides why a response failed, and converts the whole
    history at each call. So it supplies the address, headers, sampling settings and HTTP client, and we the bodies.
    Every private name that this takes is in this class, and tests/providers/test_gemini.py guards each.
    """

    def endpoint(self, timeout: float) -> tuple[str, Endpoint]:
        api = self.async_client._api_client
        template = api._build_request("post", f"models/{self.model}:generateContent", {})
        return template.url, Endpoint(api._async_httpx_client, template.url, template.headers, timeout)

    def generation_config_on_wire(self) -> dict[str, Json]:
        config: dict[str, Json] = {"maxOutputTokens": self.max_output_tokens}
        # The library knows which models ignore a temperature, and warns as it leaves it out. Asking it is slow.
        if self.temperature is not None:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", UserWarning)
                config["temperature"] = self._prepare_request([HumanMessage("-")])["config"].temperature
            for warning in caught:
                logging.getLogger(__name__).warning("%s", warning.message)
        return {name: value for name, value in config.items() if value is not None}


class Gemini(Provider[GeminiDraft]):
    drafts = GeminiDraft
    origin = "gemini"

    def __init__(self, model: str, settings: Settings, throttle: Throttle, base_url: str | None) -> None:
        super().__init__(f"gemini:{model}", settings, throttle)
        model = model.removeprefix("models/")
        if not re.fullmatch(r"\w[\w.-]*", model, re.ASCII):
            raise BadInput(f"'{model}' is not the name of a Gemini model: it has letters, digits, dots and hyphens.")
        variable, key = find_key("GEMINI_API_KEY", "GOOGLE_API_KEY")
        if not key:
            raise BadInput(
                f"{self.name} needs a key. Set GEMINI_API_KEY; https://aistudio.google.com/apikey issues them."
            )
        if not base_url:
            refuse_hidden_address("GOOGLE_GEMINI_BASE_URL")
        self.key_advice = f"Check {variable}."
        address = base_url or ADDRESS
        connections = Connections(address)
        try:
            with without_redirects():
                self._chat = WireChat(
                    model=model,
                    api_key=SecretStr(key),
                    client_options=address.removesuffix("/v1beta"),
                    api_version="v1beta",
                    vertexai=False,
                    use_interactions_api=False,
                    temperature=settings.temperature,
                    max_tokens=settings.max_tokens,
                    client_args={"transport": connections, "verify": connections.tls},
                )
                self._config = self._chat.generation_config_on_wire()
                self.url, self._endpoint = self._chat.endpoint(settings.timeout)
        except ValueError as error:
            raise unusable(self.name, error) from None
        if settings.temperature is not None and "temperature" not in self._config:
            self.not_sent = ("temperature",)

    def write(self, request: Request, draft: GeminiDraft) -> bytes:
        return msgspec.json.encode(write_request(request, draft, self._config))

    async def send(self, request: Request, draft: GeminiDraft, body: bytes, reply: Reply) -> None:
        await self._endpoint.post(body, reply)

    def read(self, reply: Reply, draft: GeminiDraft) -> Response:
        return read_reply(reply, draft)

    async def close(self) -> None:
        await self._chat.aclose()
