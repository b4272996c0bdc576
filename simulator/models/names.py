"""How a model is named: `kind:rest`, where the kind is a provider or one of turnsim's own."""

from typing import NamedTuple

SCRIPTED = ("reference", "script")
_ALIASES = {"google_genai": "gemini"}


class ModelName(NamedTuple):
    """Two spellings of one provider have the same `kind`, since that decides where a transcript is sent."""

    kind: str
    rest: str  # the provider's name for the model, or a path

    @classmethod
    def of(cls, name: str) -> "ModelName":
        kind, _, rest = (part.strip() for part in name.partition(":"))
        return cls(_ALIASES.get(kind.lower(), kind.lower()), rest)
