"""Keeps keys out of files and messages."""

from typing import AnyStr

HIDDEN = "[hidden]"
# Shorter values are the placeholders that local servers take ("none", "EMPTY"); hiding them would damage real text.
SHORTEST = 8

_secrets: set[str] = set()


def keep_secret(value: str) -> str:
    """Have `scrub` hide this value from now on."""
    if len(value) >= SHORTEST:
        _secrets.add(value)
    return value


def scrub(data: AnyStr) -> AnyStr:
    for secret in _secrets:
        if isinstance(data, str):
            data = data.replace(secret, HIDDEN)
        else:
            data = data.replace(secret.encode(), HIDDEN.encode())
    return data
