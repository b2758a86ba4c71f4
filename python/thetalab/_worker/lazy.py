"""Run lazy results to their end: iterators, awaitables, asynchronous iterators and futures."""

from __future__ import annotations

import collections.abc as abc
import enum
import functools
import io
import itertools
from typing import Any, Iterable

from . import event_loop

# The search for lazy values inside containers is bounded, so its cost does not grow with n.
WIDTH = 16
DEPTH = 3


class Kind(enum.Enum):
    PLAIN = enum.auto()
    CONTAINER = enum.auto()
    ITERATOR = enum.auto()
    ASYNC_ITERATOR = enum.auto()
    AWAITABLE = enum.auto()
    FUTURE = enum.auto()


def kind_of(value: object) -> Kind:
    cls: type = type(value)
    return classify(cls)


@functools.lru_cache(maxsize=None)
def classify(cls: type) -> Kind:
    if issubclass(cls, (tuple, list, dict)):
        return Kind.CONTAINER
    if issubclass(cls, abc.Awaitable):
        return Kind.AWAITABLE
    if issubclass(cls, abc.AsyncIterator):
        return Kind.ASYNC_ITERATOR
    # A file is an iterator too, but reading it is no work that the call put off.
    if issubclass(cls, abc.Iterator) and not (issubclass(cls, io.IOBase) or hasattr(cls, "write")):
        return Kind.ITERATOR
    if hasattr(cls, "add_done_callback") and hasattr(cls, "result"):
        return Kind.FUTURE
    return Kind.PLAIN


def is_lazy(value: object) -> bool:
    return kind_of(value) not in (Kind.PLAIN, Kind.CONTAINER)


def members(container: Any) -> Iterable[object]:
    return container.values() if isinstance(container, dict) else container


def holds_work(value: object, argument: object, depth: int = DEPTH) -> bool:
    """Whether the value is lazy, or has a lazy value among its first few members.

    The call's own argument is no work of the call's, even if it is an iterator.
    """
    kind = kind_of(value)
    if kind is Kind.PLAIN or value is argument:
        return False
    if kind is not Kind.CONTAINER:
        return True
    first = itertools.islice(members(value), WIDTH if depth else 0)
    return any(holds_work(member, argument, depth - 1) for member in first)


def finish(value: Any, argument: object, depth: int = DEPTH) -> None:
    """Do the work that the value holds, and keep none of the items."""
    if not holds_work(value, argument, depth):
        return
    kind = kind_of(value)
    if kind is Kind.CONTAINER:
        for member in list(members(value)):
            finish(member, argument, depth - 1)
    elif kind is Kind.ITERATOR:
        finish_items(value, argument)
    elif kind is Kind.ASYNC_ITERATOR:
        finish_items(async_leftovers(value, argument), argument)
    else:
        finish(outcome(value), argument)


def finish_items(items: Iterable[object], argument: object) -> None:
    # Items are mostly alike, so once one holds no work, no other of its type is looked at.
    finished_types: set[type] = set()
    for item in items:
        if type(item) in finished_types:
            continue
        if holds_work(item, argument):
            finish(item, argument)
        elif item is not argument:
            finished_types.add(type(item))


def async_leftovers(items: abc.AsyncIterator[object], argument: object) -> Iterable[object]:
    """Run through the items inside the event loop, and come out of it for those that hold work."""

    async def next_with_work() -> list[object]:
        async for item in items:
            if holds_work(item, argument, depth=1):
                return [item]
        return []

    while found := event_loop.wait_for(next_with_work()):
        yield found


def outcome(value: Any) -> object:
    """What an awaitable or a future comes to."""
    return value.result() if kind_of(value) is Kind.FUTURE else event_loop.wait_for(value)


def collect(value: Any) -> object:
    """What a lazy value comes to: its outcome, or the list of its items."""
    while is_lazy(value):
        kind = kind_of(value)
        if kind is Kind.ITERATOR:
            value = [snapshot(item) for item in value]
        elif kind is Kind.ASYNC_ITERATOR:
            value = [snapshot(item) for item in async_items(value)]
        else:
            value = outcome(value)
    return value


def async_items(items: abc.AsyncIterator[object]) -> Iterable[object]:
    async def next_item() -> list[object]:
        async for item in items:
            return [item]
        return []

    while found := event_loop.wait_for(next_item()):
        assert isinstance(found, list)
        yield found[0]


def snapshot(item: Any, depth: int = DEPTH) -> object:
    """An item as it is now. A generator may change a list and yield it again."""
    if is_lazy(item):
        return collect(item)
    if depth and type(item) in (list, tuple):
        return type(item)([snapshot(member, depth - 1) for member in item])
    if depth and type(item) is dict:
        return {key: snapshot(member, depth - 1) for key, member in item.items()}
    return item.copy() if type(item) in (set, bytearray) else item
