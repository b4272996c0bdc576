"""Clients for real models. Each is imported only when it is asked for, because their libraries are slow to load."""

from simulator.errors import BadInput
from simulator.models.base import Model
from simulator.models.names import ModelName
from simulator.models.providers.access import checked_url
from simulator.models.throttle import Throttle
from simulator.settings import Settings


def connect(name: str, settings: Settings, throttle: Throttle, base_url: str | None) -> Model:
    """The client for `provider:model`. Sends nothing; raises BadInput for a wrong name or URL, or a missing key."""
    provider, model = ModelName.of(name)
    if not provider or not model:
        raise BadInput(f"'{name}' is not a model's full name. Write provider:name, such as gemini:NAME or openai:NAME.")
    url = checked_url(base_url) if base_url else None
    if provider == "gemini":
        from simulator.models.providers.gemini import Gemini

        return Gemini(model, settings, throttle, url)
    if provider == "openai":
        from simulator.models.providers.openai import OpenAI

        return OpenAI(model, settings, throttle, url)
    from simulator.models.providers.others import Other

    return Other(provider, model, settings, throttle, url)
