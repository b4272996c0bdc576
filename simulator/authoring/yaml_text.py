"""JSON data as YAML that a person would have written, and that reads back as the same data."""

import sys

import yaml

from fake_tools.values import Json, as_json
from simulator.sources.yaml_file import scalar

ONE_LINE = 80  # characters up to which a mapping or list is written in {} or []
_BLOCKS = ("tools", "properties", "agents", "cases", "expect", "reference")  # a line an entry reads better


class _Writer(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _text(text: str) -> yaml.Node:
    style = None
    if not text.replace("\n", "").isprintable() or scalar(text) is not text or text.startswith("{{"):
        style = '"'
    elif "\n" in text:
        style = "|"
    return yaml.ScalarNode("tag:yaml.org,2002:str", text, style=style)


def _node(value: Json, block: bool = False) -> yaml.Node:
    """Each node is new, so nothing is written as an anchor."""
    if isinstance(value, str):
        return _text(value)
    if not isinstance(value, dict | list):
        return yaml.representer.SafeRepresenter().represent_data(value)
    of_names = isinstance(value, list) and not any(isinstance(item, dict) for item in value)
    flow = (of_names or not block) and len(text := as_json(value)) <= ONE_LINE and "\\n" not in text
    if isinstance(value, list):
        return yaml.SequenceNode("tag:yaml.org,2002:seq", [_node(item, block) for item in value], flow_style=flow)
    pairs = [(_text(str(key)), _node(item, key in _BLOCKS)) for key, item in value.items()]
    return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=flow)


def to_yaml(data: Json) -> str:
    text: str = yaml.serialize(_node(data, block=True), Dumper=_Writer, allow_unicode=True, width=sys.maxsize)
    return text.removesuffix("...\n") if text.endswith("\n...\n") else text
