"""Let a function reject a text. That is no fault, but the time that it took counts."""

from __future__ import annotations

from typing import Any, Callable, Iterator

from . import lazy
from .errors import Failure

# The answer of any call that rejects its text, so that two parsers agree whatever they raise.
REJECTED = "(the input was rejected)"
# A script's parser may give up with sys.exit().
REJECTIONS = (Exception, SystemExit)
# Our own time limit and a lack of memory say nothing of the text.
NO_REJECTIONS = (Failure, MemoryError)


def tolerate(function: Callable[[Any], object]) -> Callable[[Any], object]:
    """The same function, but it answers REJECTED where it would raise an exception."""

    def tolerant(text: object) -> object:
        try:
            result: Any = function(text)
        except NO_REJECTIONS:
            raise
        except REJECTIONS:
            return REJECTED
        kind = lazy.kind_of(result)
        if kind is lazy.Kind.ITERATOR:
            return items_until_rejected(result)
        return outcome_unless_rejected(result) if kind is lazy.Kind.AWAITABLE else result

    return tolerant


def items_until_rejected(items: Iterator[object]) -> Iterator[object]:
    try:
        yield from items
    except NO_REJECTIONS:
        raise
    except REJECTIONS:
        yield REJECTED


async def outcome_unless_rejected(awaitable: Any) -> object:
    try:
        return await awaitable
    except NO_REJECTIONS:
        raise
    except REJECTIONS:
        return REJECTED
