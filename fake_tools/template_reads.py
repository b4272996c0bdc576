"""What can reach a template's output, told without running it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from jinja2 import TemplateSyntaxError, nodes

from fake_tools.sandbox import parse

_SELECTING = ("select", "reject", "selectattr", "rejectattr")


class Reads(NamedTuple):
    args: bool  # it can output an argument; to look something up by one is not to output it
    state: frozenset[str] | None  # the top-level keys; None for any


@lru_cache(maxsize=1024)
def reads(template: str) -> Reads:
    try:
        found = set(_outputs(parse(template)))
    except TemplateSyntaxError:
        return Reads(args=True, state=None)
    keys = [key for name, key in found if name == "state"]
    return Reads(any(name == "args" for name, _ in found), frozenset(keys) if all(keys) else None)


def _outputs(node: nodes.Node) -> Iterator[tuple[str, str]]:
    """Each name whose value can be part of the node's, with the key that is taken from it if that is plain."""
    parts = list(node.iter_child_nodes())
    match node:
        case nodes.Name(name=name):
            yield name, ""
        case (
            nodes.Getattr(node=nodes.Name(name=name), attr=key)
            | nodes.Getitem(node=nodes.Name(name=name), arg=nodes.Const(value=key))
        ):
            yield name, str(key)
            return
        case nodes.Call(node=nodes.Getattr(node=owner, attr=method)):
            parts = [owner, *parts[2 if method == "get" else 1 :]]
        case nodes.Getitem(node=owner):
            parts = [owner]
        case nodes.Filter(name=name) if name in _SELECTING:
            parts = parts[:1]
        case nodes.CondExpr():
            parts = parts[1:]
    for part in parts:
        yield from _outputs(part)
