"""Bounds the work of one template. With no loops in the language, only a few operations can multiply it."""

import functools
import re
from collections.abc import Callable, Iterator, Sized
from contextvars import ContextVar
from typing import Any

MAX_WORK = 20_000_000  # about one unit for each character made; an item of a list counts as ITEM
ITEM = 20
MAX_BITS = 4096

_left: ContextVar[int] = ContextVar("work_left")
_PADDING = {"center", "ljust", "rjust", "zfill", "to_bytes", "batch", "slice", "round"}
_PER_CHARACTER = {"indent", "expandtabs", "wordwrap", "tojson", "translate", "replace", "urlize"}
_FORMATS = {"format", "format_map", "strftime"}


def begin() -> None:
    _left.set(MAX_WORK)


def spend(work: float) -> None:
    if work > _left.get():
        raise OverflowError(f"it needs more than the limit of {MAX_WORK:,} characters of work")
    _left.set(_left.get() - int(work))


def _size(value: object) -> int:
    """Of a value written out in full, so that a list which holds one long text many times counts as long."""
    if isinstance(value, dict | list | tuple):
        return sum(ITEM + _size(item) for item in (value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str | bytes) else 1


def _amount(value: object) -> float:
    return abs(value) if isinstance(value, int | float) else _size(value)


def cost(name: str, subject: Any, arguments: list[Any]) -> float:
    """An upper bound on the work of a filter, a method or an operator, known before it runs."""
    largest = max(map(_amount, arguments), default=0) if name in _PADDING | _PER_CHARACTER else 0
    if name in _PADDING:
        return largest * largest if name == "round" else ITEM * largest
    if name in _PER_CHARACTER:
        return _size(subject) * (1 + largest)
    if name == "join":  # a filter joins its subject, and a method its argument
        return _size([subject, *arguments]) + len(subject) * max(
            (len(a) for a in arguments if isinstance(a, Sized)), default=0
        )
    if name in _FORMATS:
        return _format_cost(name, subject, arguments)
    if name == "sum" and any(isinstance(argument, list | tuple) for argument in arguments):
        return _size(subject) * len(subject)
    return len(subject) * ITEM if isinstance(subject, dict | list | tuple) else _size(subject)


def _format_cost(name: str, subject: Any, arguments: list[Any]) -> float:
    pattern = str(arguments[0] if name == "strftime" and arguments else subject)
    if re.search(r"%[^a-zA-Z%]*\*|\{[^{}]*:[^{}]*\{", pattern):
        raise OverflowError("a format may not take its width from a value")
    fields = re.findall(r"%[^a-zA-Z%]*|\{[^{}]*", pattern)
    widths = sum(int(digits[:12]) for field in fields for digits in re.findall(r"[1-9]\d*", field))
    return widths + len(fields) * _size(arguments)


def operate(operator: str, left: Any, right: Any) -> None:
    if operator == "%":
        spend(_format_cost("%", left, [right]) if isinstance(left, str) else 0)
    elif isinstance(left, int) and isinstance(right, int):
        bits = left.bit_length() * right if operator == "**" else left.bit_length() + right.bit_length()
        if bits > MAX_BITS:
            raise OverflowError(f"it makes a number of more than {MAX_BITS} bits")
    elif isinstance(left, Sized) or isinstance(right, Sized):
        spend(_amount(left) * _amount(right))


def listed(value: Any) -> Any:
    """What is made lazily has no size until it is made."""
    return list(value) if isinstance(value, Iterator | range) else value


def metered(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A Jinja filter that pays for its work first."""
    start = 1 if hasattr(function, "jinja_pass_arg") else 0

    @functools.wraps(function)
    def paying(*args: Any, **options: Any) -> Any:
        subject, *arguments = map(listed, args[start:])
        spend(cost(name, subject, [*arguments, *options.values()]))
        return function(*args[:start], subject, *arguments, **options)

    return paying
