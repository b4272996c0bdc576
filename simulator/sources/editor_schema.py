"""The JSON Schema that editors use to complete and check scenario files."""

import json

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from fake_tools.spec import Spec
from fake_tools.values import Json
from graders.checks import CHECKS
from simulator.sources.format import SuiteSpec

FILE_NAME = "scenario.schema.json"
_TABLE = {
    "description": "Cases from a CSV, XLSX, JSON or JSON Lines file.",
    "type": "object",
    "properties": {"$table": {"type": "string"}, "encoding": {"type": "string"}},
    "required": ["$table"],
    "additionalProperties": False,
}


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Json) -> bool:
        return False


def schema_text() -> str:
    checks = [check for check in CHECKS.values() if check.for_authors]
    models: list[type[Spec]] = [SuiteSpec, *checks]
    _, found = models_json_schema([(model, "validation") for model in models], schema_generator=_Untitled)
    parts = found["$defs"]
    parts["Check"] = {"anyOf": [{"$ref": f"#/$defs/{check.__name__}"} for check in checks]}
    schema = {"$schema": GenerateJsonSchema.schema_dialect, **parts.pop("SuiteSpec"), "$defs": parts}
    cases = schema["properties"]["cases"]  # tables become cases before the format's classes see them
    schema["properties"]["cases"] = {"anyOf": [_TABLE, cases | {"items": {"anyOf": [cases["items"], _TABLE]}}]}
    return json.dumps(schema | {"title": "turnsim scenario file"}, indent=1, ensure_ascii=False) + "\n"
