"""Keeps keys out of files and messages."""

import json
import os
import re
from typing import AnyStr

HIDDEN = "[hidden]"
# Shorter values are the placeholders that local servers take ("none", "EMPTY"); hiding them would damage real text.
SHORTEST = 8
PLACEHOLDERS = ("anything", "something", "whatever", "placeholder", "optional")  # as would hiding these

_KEY_NAME = re.compile(r"(?:KEY|TOKEN|SECRET|PASSWORD)(?:_?\d+)?$", re.IGNORECASE)
_KEY = re.compile(r"(?=.*\d)(?!/)[!-~]{16,}")
_masks: dict[str, str] = {}


def keep_secret(value: str) -> str:
    """Have `scrub` hide this value from now on, also as servers spell it when they echo it in JSON."""
    if len(value) >= SHORTEST and value.lower() not in PLACEHOLDERS:
        # A number may stand in JSON without quotes, and so must what replaces it.
        mask = re.sub(r"\d", "9", value) if re.fullmatch(r"-?[\d.]+", value) else HIDDEN
        quoted = json.dumps(value, ensure_ascii=False)[1:-1]
        _masks.update(dict.fromkeys([value, quoted, quoted.replace("/", r"\/"), quoted.replace("=", r"\u003d")], mask))
    return value


def keep_environment_keys() -> None:
    """A user's own code has keys that we never read, and quotes them in its errors."""
    for name, value in os.environ.items():
        if _KEY_NAME.search(name) and _KEY.fullmatch(value):
            keep_secret(value)


def scrub(data: AnyStr) -> AnyStr:
    for secret in sorted(_masks, key=len, reverse=True):  # one may hold another
        if isinstance(data, str):
            data = data.replace(secret, _masks[secret])
        else:
            data = data.replace(secret.encode(errors="replace"), _masks[secret].encode())
    return data
