"""Fills the `{{ … }}` in a tool's or a fault's values."""

from fake_tools.values import Json


class TemplateFailed(Exception):
    def __init__(self, template: str, cause: object) -> None:
        super().__init__(f"the template {template!r} failed: {cause}")
        self.template = template


def render(value: Json, names: dict[str, Json]) -> Json:
    """One pass over the author's value. What it brings in from `names` is data and is never rendered again."""
    if isinstance(value, str):
        if "{{" not in value:
            return value
        from fake_tools.sandbox import evaluate

        try:
            return evaluate(value, names)
        except Exception as error:
            raise TemplateFailed(value, error) from error
    if isinstance(value, dict):
        return {str(render(key, names)): render(item, names) for key, item in value.items()}
    return [render(item, names) for item in value] if isinstance(value, list) else value
