"""Take one value apart, so that values that Python calls equal have equal parts."""

from __future__ import annotations

import collections
import collections.abc as abc
import contextlib
import enum
import functools
import inspect
import numbers
import re
import sys
from typing import Any, NamedTuple, Sequence

# Python refuses to write very long integers in decimal, and would take quadratic time.
MOST_DECIMAL_BITS = 2000
LONGEST_LISTED_RANGE = 10**7


class Parts(NamedTuple):
    label: str
    members: Sequence[object]
    is_ordered: bool = True
    # An iterator that an object keeps is its state, and is not a result to run to its end.
    is_object: bool = False


class Entry(NamedTuple):
    """A key of a mapping with its value."""

    key: object
    value: object


class Attribute(NamedTuple):
    name: str
    value: object


def take_apart(value: Any) -> str | Parts:
    """The text of a value that has no parts, or else its parts."""
    if value is None:
        return "None"
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, (bytes, bytearray)):
        return repr(bytes(value))
    if isinstance(value, (int, float)):
        return number_text(value)
    if isinstance(value, Entry):
        return Parts("entry", value)
    if isinstance(value, Attribute):
        return Parts(f".{value.name}", [value.value])
    if isinstance(value, tuple):
        return Parts("tuple", value)
    if isinstance(value, (list, collections.UserList, collections.deque, abc.ValuesView)):
        return Parts("list", list(value))
    if isinstance(value, range):
        is_long = bool(value[LONGEST_LISTED_RANGE:])
        return (
            Parts("range", [value[0], value[-1], value.step]) if is_long else Parts("list", value)
        )
    if isinstance(value, abc.Mapping):
        return Parts("dict", [Entry(*item) for item in value.items()], is_ordered=False)
    if isinstance(value, abc.Set):
        return Parts("set", list(value), is_ordered=False)
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name or value.value}"
    if inspect.isclass(value) or inspect.isroutine(value) or inspect.ismodule(value):
        return f"<{getattr(value, '__name__', 'function')}>"
    return library_parts(value) or object_parts(value)


def number_text(number: Any) -> str:
    """One text for all the numbers that are equal, whatever their types."""
    if isinstance(number, int):
        number = int(number)
        return str(number) if number.bit_length() <= MOST_DECIMAL_BITS else hex(number)
    try:
        numerator, denominator = number.as_integer_ratio()
    except (OverflowError, ValueError):
        return repr(float(number))  # It is infinite or not a number.
    if denominator == 1:
        return number_text(int(numerator))
    with contextlib.suppress(OverflowError):
        if float(number) == number:
            return repr(float(number))
    return f"{number_text(int(numerator))}/{number_text(int(denominator))}"


def is_a(value: object, module: str, name: str) -> bool:
    """Test for a class without importing its module. If nobody has, there are no instances."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def library_parts(value: Any) -> str | Parts | None:
    """Take apart the numbers, arrays and tables whose attributes do not show their value."""
    if isinstance(value, numbers.Number):
        if isinstance(value, numbers.Integral) and hasattr(value, "__index__"):
            return number_text(int(value))
        if hasattr(value, "as_integer_ratio"):
            return number_text(value)
        if isinstance(value, numbers.Complex) and not isinstance(value, numbers.Real):
            return (
                Parts("complex", [value.real, value.imag])
                if value.imag
                else number_text(value.real)
            )
    if is_a(value, "pandas", "DataFrame"):
        columns = [Entry(name, column.tolist()) for name, column in value.items()]
        return Parts("DataFrame", [Attribute("index", value.index), *columns])
    if is_a(value, "pandas", "Series"):
        return Parts(
            "Series", [Attribute("index", value.index), Attribute("values", value.tolist())]
        )
    if isinstance(value, memoryview) and value.format == "B":
        return repr(bytes(value))
    if hasattr(type(value), "tolist") and (hasattr(value, "shape") or hasattr(value, "typecode")):
        items = value.tolist()
        if type(items) is not type(value):
            return take_apart(items)
    if is_a(value, "datetime", "datetime") and value.utcoffset() is not None:
        return f"datetime {(value.replace(tzinfo=None) - value.utcoffset()).isoformat()}Z"
    if is_a(value, "datetime", "date"):
        return f"date {value.isoformat()}"
    if is_a(value, "pathlib", "PurePath"):
        return f"path {str(value)!r}"
    if isinstance(value, re.Match):
        return Parts("Match", [value.span(), value.group(), value.groups()])
    return None


def object_parts(value: Any) -> str | Parts:
    """An object is its class's name with the state that `copy` would give to a copy of it."""
    name = type(value).__name__
    if hasattr(type(value), "__dataclass_fields__"):
        fields = [it.name for it in value.__dataclass_fields__.values() if it.compare]
        return attribute_parts(value, {it: getattr(value, it, None) for it in fields})
    try:
        recipe = value.__reduce_ex__(2)
    except Exception:
        if getattr(value, "__dict__", None):
            return attribute_parts(value, vars(value))
        return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value)).replace("\n", " ")
    if isinstance(recipe, str):
        return recipe
    arguments, state = recipe[1], recipe[2] if len(recipe) > 2 else None
    if len(arguments) == 1 and arguments[0] is type(value):
        # An object with slots has two dictionaries of attributes.
        states = state if isinstance(state, tuple) else (state,)
        if all(it is None or isinstance(it, dict) for it in states):
            return attribute_parts(value, {key: it[key] for it in states if it for key in it})
    items = [list(it) for it in recipe[3:5] if it is not None]
    return Parts(name, [arguments, state, *items], is_object=True)


def attribute_parts(value: object, attributes: dict[str, object]) -> Parts:
    members = [
        Attribute(name, attributes[name])
        for name in sorted(attributes, key=str)
        if not isinstance(getattr(type(value), str(name), None), functools.cached_property)
    ]
    return Parts(type(value).__name__, members, is_object=True)
