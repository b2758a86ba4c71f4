"""The code under test."""

from collections.abc import Iterable, Iterator


def distinct(visitors: Iterable[int]) -> list[int]:
    """Each visitor once, in the order of their first visits."""
    return list(dict.fromkeys(visitors))


def distinct_by_scanning(visitors: Iterable[int]) -> list[int]:
    """The same with the usual mistake: a list is searched from its start for every visitor."""
    seen = []
    for visitor in visitors:
        if visitor not in seen:
            seen.append(visitor)
    return seen


def allowed(visitors: Iterable[int], banned: set[int]) -> Iterator[int]:
    return (visitor for visitor in visitors if visitor not in banned)
