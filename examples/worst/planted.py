"""Functions that are quick on ordinary input. Each has a planted fault that `--worst` finds."""

from __future__ import annotations

import re

LINK = re.compile(r"\[([^\]]*)\]\(([^)]*)\)")


def links(text: str) -> list[tuple[str, str]]:
    """The label and the address of each Markdown link."""
    return LINK.findall(text)


def quicksort(values: list[int]) -> list[int]:
    """Sort, with the first value as the pivot."""
    if len(values) < 2:
        return values
    pivot = values[0]
    less = [value for value in values if value < pivot]
    equal = [value for value in values if value == pivot]
    more = [value for value in values if value > pivot]
    return quicksort(less) + equal + quicksort(more)
