"""An input of any size, for `thetalab measure --input FILE:make`: McIlroy's adversary.

It runs the function on items that have no values yet. When two such items are compared, the one
that looks like a pivot gets the least value that is left.
"""

import contextlib
import functools
import importlib
import runpy
import sys
from pathlib import Path
from typing import Any

# A file is looked for from the current folder.
TARGET = "FILE:FUNCTION"


def load() -> Any:
    place, _, name = TARGET.rpartition(":")
    if Path(place).is_file():
        sys.path.append(str(Path(place).resolve().parent))
        members = runpy.run_path(place)
    else:
        members = vars(importlib.import_module(place))
    owner, _, method = name.partition(".")
    return getattr(members[owner](), method) if method else members[owner]


function = load()


def make(n: int) -> "list[int]":
    undecided = n + 1
    values = [undecided] * n
    unused = iter(range(1, n + 1))
    pivot = 0
    # A function may first look whether the list is sorted, so it starts out of order.
    if n > 1:
        values[1] = next(unused)

    def compare(left: int, right: int) -> int:
        nonlocal pivot
        if values[left] == values[right] == undecided:
            values[left if left == pivot else right] = next(unused)
        if values[left] == undecided:
            pivot = left
        elif values[right] == undecided:
            pivot = right
        return values[left] - values[right]

    # The values so far are enough to make the function run out of stack again.
    with contextlib.suppress(RecursionError):
        function(list(map(functools.cmp_to_key(compare), range(n))))
    return [next(unused) if value == undecided else value for value in values]
