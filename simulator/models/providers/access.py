"""Where requests go, and with which key."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from simulator.errors import BadInput
from simulator.secrets import keep_secret, scrub
from simulator.settings import refuse_secrets_in

# Libraries read these while a client is built, and would then send to another host, backend or endpoint.
REDIRECTING = ("LANGSMITH_GATEWAY", "LANGCHAIN_GATEWAY", "LANGCHAIN_GOOGLE_", "GOOGLE_GENAI_", "GOOGLE_API_USE_")


def checked_url(text: str, what: str = "The base URL") -> str:
    """A server's address, without its last slash. No message quotes it, since it may hold a password."""
    import httpx2

    refuse_secrets_in(text, what)
    wrong = BadInput(f"{what} is not a web address. It should look like http://localhost:8080/v1.")
    try:
        url = httpx2.URL(text.strip())
        if url.scheme not in ("http", "https") or not url.host or "%" in url.host or not 0 < (url.port or 1) < 2**16:
            raise wrong
    except (httpx2.InvalidURL, UnicodeError):
        raise wrong from None
    return str(url).rstrip("/")


def from_environment(variable: str) -> str:
    """Windows' `set NAME="value"` keeps the quotes."""
    return os.environ.get(variable, "").strip().strip("\"'")


def find_key(*variables: str) -> tuple[str, str]:
    """The first of these variables that is set, and its key; or else the first variable and no key."""
    for variable in variables:
        if key := from_environment(variable):
            if not re.fullmatch(r"[!-~]+", key):
                raise BadInput(f"{variable} holds a space or a character that no key has. Copy the key again.")
            return variable, keep_secret(key)
    return variables[0], ""


def refuse_hidden_address(*variables: str) -> None:
    """Following such a variable or ignoring it could each send the key to a host that it was not meant for."""
    for variable in variables:
        if os.environ.get(variable):
            raise BadInput(
                f"{variable} is set, but turnsim takes a server's address only from --base-url. "
                "Pass the address there, or unset the variable."
            )


@contextmanager
def without_redirects() -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(REDIRECTING)}
    try:
        yield
    finally:
        os.environ.update(hidden)


def unusable(name: str, error: Exception) -> BadInput:
    """For a library that will not build its client. Pydantic's own text would quote the arguments, key included."""
    from pydantic import ValidationError

    said = "; ".join(item["msg"] for item in error.errors()) if isinstance(error, ValidationError) else str(error)
    return BadInput(scrub(f"{name} cannot be set up: {said}"))
