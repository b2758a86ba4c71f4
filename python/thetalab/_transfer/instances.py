"""Pickle an instance so that it either arrives whole, or fails only the call that uses it.

A module's caches are full of objects that nobody has ever pickled, and that the call never uses.
"""

from __future__ import annotations

import threading
from typing import Any, Callable

from . import anatomy
from .changes import Refill, SetAttribute, plain_class
from .functions import Reduction
from .stand_ins import Absent

PLAIN_BASES = (object, tuple, list, dict, threading.local)
HOOKS = {
    *("__reduce__", "__reduce_ex__", "__getnewargs__", "__getnewargs_ex__"),
    *("__getstate__", "__setstate__"),
}


def is_plain(value: object) -> bool:
    """Whether its members are all that there is to it, and its class has no say in pickling."""
    own_classes = [it for it in type(value).__mro__ if it not in PLAIN_BASES]
    return all(
        anatomy.is_written_in_python(it) and HOOKS.isdisjoint(vars(it)) for it in own_classes
    )


def reduce_plain(value: object) -> Reduction:
    """Pickle itself would call the class's `__new__`, `__getattr__` and `append`, too early."""
    base, items = plain_class(value), anatomy.items(value)
    arguments = (base, type(value), [items] if base is tuple else [])
    state = (anatomy.attributes(value), [] if base is tuple else items)
    return make_plain, arguments, state, None, None, fill_plain


def make_plain(base: Any, cls: type, arguments: list[object]) -> object:
    return base.__new__(cls, *arguments)


def fill_plain(value: object, state: tuple[dict[str, Any], list[Any]]) -> None:
    attributes, items = state
    for name, member in attributes.items():
        SetAttribute(value, name, member).apply()
    if items:
        Refill(value, items).apply()


def guarded(reduction: Reduction, kind: str) -> Reduction:
    make, arguments, *rest = reduction
    return (attempt, (make, arguments, kind), *rest)


def attempt(make: Callable[..., object], arguments: tuple[object, ...], kind: str) -> object:
    try:
        return make(*arguments)
    except Exception:
        return Absent(kind)
