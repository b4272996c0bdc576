"""What comes back from a real service."""

from contextlib import suppress

import msgspec

from fake_tools.values import Json
from simulator.models.providers.reading import MOST_BYTES, Unreadable, check_limits, decode
from simulator.secrets import scrub


class ServiceBroke(Exception):
    """The service, or the way in which the scenario names it, is at fault: not the agent."""

    kind = "service_error"


class Unreachable(ServiceBroke):
    """Nothing was sent, so the call is safe to make again."""

    kind = "service_unreachable"


def value_of(said: Json) -> Json:
    """Text is read as JSON where it holds an object or a list. No secret that the service echoes reaches the model."""
    if isinstance(said, str) and said.lstrip().startswith(("{", "[")):
        with suppress(Unreadable):
            said = decode(said, object)
    try:
        check_limits(said, "the answer")
    except Unreadable as error:
        raise ServiceBroke(str(error)) from None
    if len(written := msgspec.json.encode(said)) > MOST_BYTES:
        raise ServiceBroke(f"the answer is larger than {MOST_BYTES // 2**20} MB")
    return msgspec.json.decode(scrub(written))
