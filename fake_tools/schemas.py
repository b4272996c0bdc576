"""JSON Schema, as tools use it."""

import jsonschema_rs

from fake_tools.values import Json, dotted, shorten, unknown


def compile_schema(schema: Json) -> jsonschema_rs.Validator:
    """Raises ValueError if it is not a schema. A `$ref` never reaches a file or the network."""
    try:
        return jsonschema_rs.validator_for(schema, offline=True, validate_formats=False)
    except (jsonschema_rs.ValidationError, jsonschema_rs.ReferencingError) as error:
        where = dotted(getattr(error, "instance_path", ()))
        raise ValueError(f"not a valid JSON Schema{where and ' at ' + where}: {error.message}") from None


def declared_arguments(schema: Json) -> list[str] | None:
    """The arguments that a tool takes, or None if its schema opens the door to others."""
    if schema.get("additionalProperties", False) is not False or "patternProperties" in schema or "$ref" in schema:
        return None
    names = list(schema.get("properties", ()))
    for branch in (*schema.get("allOf", ()), *schema.get("anyOf", ()), *schema.get("oneOf", ())):
        if not isinstance(branch, dict) or (more := declared_arguments(branch)) is None:
            return None
        names += more
    return names


class Arguments:
    """Checks a call's arguments against one tool's schema."""

    def __init__(self, schema: Json) -> None:
        self.schema = schema
        self.validator = compile_schema(schema)
        self.declared = declared_arguments(schema)

    def problems(self, args: dict[str, Json]) -> list[str]:
        found = []
        if self.declared is not None:
            found = [unknown("argument", name, self.declared) for name in args if name not in self.declared]
        if not self.validator.is_valid(args):
            for error in self.validator.iter_errors(args):
                where = dotted(error.instance_path)
                found.append(shorten(f"{where}: {error.message}" if where else error.message))
        return found
