"""Tell whether a call changed anything, so that another call would have the same work to do."""

from __future__ import annotations

import collections
import functools
import gc
import itertools
import operator
import types
import zlib
from typing import Any, Callable

from . import lazy
from .forks import Mailbox

HEAP_TYPE = 1 << 9
IMMUTABLE_TYPE = 1 << 8
# These never change, or only in what they refer to. A file or an iterator also has state in C.
TRANSPARENT = {
    *(object, type, type(None), bool, int, float, complex, str, bytes, range),
    *(tuple, list, dict, set, frozenset, collections.deque, collections.defaultdict),
    *(types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.CodeType),
    *(types.CellType, functools.partial),
}
SEPARATOR = [object()]


def changes_nothing(function: Callable[[Any], object], argument: object) -> bool:
    """Make the call, and compare what every object refers to and every buffer holds.

    The objects that were made since `gc.freeze()` are taken to be parts of the argument.
    """
    leaves = [argument, *gc.get_referents(*gc.get_objects())]
    if not all(is_transparent(it) or is_buffer(it) for it in one_of_each_type(leaves)):
        return False
    del leaves

    gc.unfreeze()
    containers = gc.get_objects()
    referents = gc.get_referents(*containers)
    # The collector does not list a dictionary that holds only numbers and strings.
    containers += itertools.filterfalse(gc.is_tracked, of_types(referents, {dict}))
    # Bytes cannot change. The mailbox is ours, and to read it would take longer than all the rest.
    samples = [it for it in one_of_each_type(referents) if type(it) not in (bytes, Mailbox)]
    buffer_types = {type(it) for it in samples if is_buffer(it)}
    buffers = of_types(referents, buffer_types)

    # With separators, an item that moves from the end of one list to the next is noticed.
    separated = [SEPARATOR] * (2 * len(containers))
    separated[::2] = containers
    sums = list(map(checksum, buffers))
    before = gc.get_referents(*separated)
    result = function(argument)
    after = gc.get_referents(*separated)
    is_same = len(before) == len(after) and all(map(operator.is_, before, after))
    is_same = is_same and sums == list(map(checksum, buffers))
    # A lazy result would do its work, and make its changes, later.
    return is_same and not lazy.holds_work(result, argument)


def one_of_each_type(values: list[object]) -> list[object]:
    return list(dict(zip(map(type, values), values)).values())


def of_types(values: list[object], wanted: set[type]) -> list[object]:
    return list(itertools.compress(values, map(wanted.__contains__, map(type, values))))


def is_transparent(value: object) -> bool:
    """Whether all of the value's classes are plain built-ins or were written in Python."""
    return all(
        cls in TRANSPARENT or cls.__flags__ & (HEAP_TYPE | IMMUTABLE_TYPE) == HEAP_TYPE
        for cls in type(value).__mro__
    )


def is_buffer(value: Any) -> bool:
    return checksum(value) is not None


def checksum(value: Any) -> int | None:
    try:
        with memoryview(value) as view:
            return zlib.crc32(view if view.c_contiguous else view.tobytes())
    except (TypeError, ValueError, BufferError):
        return None
