"""What all parts of the scenario format have in common."""

from functools import cache
from typing import Annotated, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from fake_tools.python_files import PythonFunction
from fake_tools.values import Json, Keys, as_list, is_number, unknown


class Misfit(ValueError):
    """Something is wrong at a place inside the value being read."""

    def __init__(self, message: str, at: Keys = ()) -> None:
        super().__init__(message)
        self.at = at


class Spec(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, serialize_by_alias=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Json) -> Json:
        if isinstance(data, dict):
            keys = _keys(cls)
            for key in data:
                if key not in keys:
                    raise Misfit(unknown("key", key, keys), (key,))
        return data

    def has(self, key: str) -> bool:
        """Whether the author wrote this key: `returns: null` is not the same as no `returns`."""
        return key in self.model_fields_set


@cache
def _keys(spec: type[Spec]) -> list[str]:
    return [field.alias or name for name, field in spec.model_fields.items()]


def _number_as_text(value: Json) -> Json:
    return str(value) if is_number(value) else value


Text: TypeAlias = Annotated[str, BeforeValidator(_number_as_text, json_schema_input_type=str | float)]
Name: TypeAlias = Annotated[Text, Field(min_length=1)]
Texts: TypeAlias = Annotated[
    list[Name], Field(min_length=1), BeforeValidator(as_list, json_schema_input_type=Name | list[Name])
]
Names: TypeAlias = Annotated[list[Name], BeforeValidator(as_list, json_schema_input_type=Name | list[Name])]
Count: TypeAlias = Annotated[int, Field(strict=True, ge=1)]
Seconds: TypeAlias = Annotated[float, Field(strict=True, ge=0, le=10**9)]
Python: TypeAlias = Annotated[PythonFunction, WithJsonSchema({"type": "string", "pattern": r"\.py:\w+$"})]
Template: TypeAlias = Annotated[str, Field(pattern=r"\{\{")]
