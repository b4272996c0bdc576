"""turnsim schema"""


def schema() -> None:
    """Print the JSON Schema of scenario files, for an editor."""
    from simulator.sources.editor_schema import schema_text

    print(schema_text(), end="")
