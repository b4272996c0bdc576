"""What all parts of the scenario format have in common."""

from typing import Annotated, TypeAlias, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from fake_tools.python_files import PythonFunction
from fake_tools.values import Json, as_list, is_number

T = TypeVar("T")


class Spec(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, serialize_by_alias=True, defer_build=True
    )

    def has(self, key: str) -> bool:
        """Whether the author wrote this key: `returns: null` is not the same as no `returns`."""
        return key in self.model_fields_set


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
