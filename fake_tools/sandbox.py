"""Jinja expressions over JSON data, with no way out to code or files."""

import inspect
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec
from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from fake_tools import template_work as work
from fake_tools.clock import Moment
from fake_tools.state import MISSING, key_in
from fake_tools.values import Json, as_text


def _plain_part(value: object) -> Json:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"it gives a {type(value).__name__}, which is not data")


def _plain(value: object) -> Json:
    if value is None or type(value) in (str, int, bool):
        work.spend(len(value) if isinstance(value, str) else 0)
        return value
    encoded = msgspec.json.encode(value, enc_hook=_plain_part)
    work.spend(len(encoded))
    return msgspec.json.decode(encoded)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**", "%"))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        work.operate(operator, left, right)
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *args: Any, **options: Any) -> Any:
        method = inspect.unwrap(function) if inspect.isfunction(function) else function  # Jinja wraps str.format
        args = tuple(map(work.listed, args))
        if inspect.isbuiltin(method):
            work.spend(work.cost(method.__name__, method.__self__, [*args, *options.values()]))
        return super().call(context, function, *args, **options)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, dict):
            if attribute in obj:  # a key wins over a method: state.items
                return obj[attribute]
            if attribute == "get":
                return lambda key, default=None: obj.get(key_in(obj, key), default)
        elif isinstance(obj, Moment) and hasattr(datetime, attribute):
            obj = datetime.fromisoformat(obj)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if not isinstance(obj, dict):
            return super().getitem(obj, argument)
        # No falling back to attributes: a model that passes "items" as an id must not reach dict.items.
        key = key_in(obj, argument)
        return self.undefined(obj=obj, name=argument) if key is MISSING else obj[key]


class _Membership(NodeTransformer):
    """Makes `x in mapping` agree with `mapping[x]`, where the number 7 finds the key "7"."""

    def visit_Compare(self, node: nodes.Compare) -> nodes.Node:
        self.generic_visit(node)
        if len(node.ops) > 1 or node.ops[0].op not in ("in", "notin"):
            return node
        test = nodes.Test(node.expr, "in", [node.ops[0].expr], [], None, None, lineno=node.lineno)
        return test if node.ops[0].op == "in" else nodes.Not(test, lineno=node.lineno)


def _is_in(item: Json, container: Json) -> bool:
    if isinstance(container, dict):
        return key_in(container, item) is not MISSING
    work.spend(len(container := work.listed(container)))
    return item in container


# Only expressions are part of the format, so `{%` and `{#` stay text.
_SANDBOX = _Sandbox(
    block_start_string="\0%",
    comment_start_string="\0#",
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    optimized=False,
)
_SANDBOX.globals.pop("lipsum")
_SANDBOX.filters.pop("random")  # an episode must come out the same each time
_SANDBOX.filters = {name: work.metered(name, function) for name, function in _SANDBOX.filters.items()}
_SANDBOX.tests["in"] = _is_in


def parse(template: str) -> nodes.Template:
    return _SANDBOX.parse(template)


@lru_cache(maxsize=4096)
def _compile(template: str) -> Callable[[dict[str, Json]], Json]:
    """The text and expressions of a template as one list expression, so that values keep their types."""
    tree = _Membership().visit(parse(template))
    parts = [part for output in tree.find_all(nodes.Output) for part in output.nodes]
    meaningful = [part for part in parts if not (isinstance(part, nodes.TemplateData) and part.data.isspace())]
    whole = len(meaningful) == 1
    keep = nodes.Call(nodes.Name("_keep", "load"), [nodes.List(meaningful if whole else parts)], [], None, None)
    program = nodes.Template([nodes.ExprStmt(keep)]).set_lineno(1).set_environment(_SANDBOX)
    compiled = _SANDBOX.from_string(program)  # type: ignore[arg-type]

    def run(names: dict[str, Json]) -> Json:
        values: list[object] = []
        work.begin()
        compiled.render(names, _keep=values.extend)
        return _plain(values[0]) if whole else "".join(as_text(_plain(value)) for value in values)

    return run


def evaluate(template: str, names: dict[str, Json]) -> Json:
    return _compile(template)(names)
