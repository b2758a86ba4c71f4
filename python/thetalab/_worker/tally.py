"""Add up the bytecodes of one thread by function. `bytecodes` supplies the events."""

from __future__ import annotations

import bisect
import collections
from types import CodeType
from typing import Any

from . import functions, is_ours, lazy


class Cost:
    """What one function has cost."""

    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.is_ours = is_ours(code.co_filename)
        self.is_system = functions.is_system(code)
        # The library works for us when we call it, except where we draw a lazy result's items.
        self.calls_for_us = self.is_ours and code is not lazy.finish_items.__code__
        self.by_offset: dict[int, int] = collections.defaultdict(int)
        self.inclusive = 0
        self.calls = 0
        self.depth = 0
        self.callees: set[Cost] = set()


class Tally:
    """For each bytecode, the source of events adds one to `total` and to `by_offset`."""

    def __init__(self) -> None:
        # Code objects that are equal may be from different files, so the key is the identity.
        self.costs: dict[int, Cost] = {}
        self.total = 0
        # What is not the call's work is added up here, and then dropped.
        self.ignored: dict[int, int] = collections.defaultdict(int)
        self.by_offset: dict[int, int] = self.ignored
        self.current: Cost | None = None
        self.calls_for_us = False
        self.stack: list[tuple[Cost | None, bool, int]] = []

    def enter(self, code: CodeType) -> None:
        """A function starts, or a generator goes on."""
        cost = self.costs.get(id(code))
        if cost is None:
            cost = self.costs[id(code)] = Cost(code)
        caller = self.current
        self.stack.append((caller, self.calls_for_us, self.total))
        if cost.is_ours or (self.calls_for_us and cost.is_system):
            self.current, self.by_offset = None, self.ignored
            self.calls_for_us = cost.calls_for_us or not cost.is_ours
            return
        if caller:
            caller.callees.add(cost)
        cost.depth += 1
        self.current, self.by_offset, self.calls_for_us = cost, cost.by_offset, False

    def leave(self) -> None:
        """A function returns, yields or raises. It may have started before the counting did."""
        if not self.stack:
            return
        cost = self.current
        caller, self.calls_for_us, total_before = self.stack.pop()
        self.current, self.by_offset = caller, caller.by_offset if caller else self.ignored
        if cost:
            cost.depth -= 1
            # A recursive call is already a part of the outermost one.
            if cost.depth == 0:
                cost.calls += 1
                cost.inclusive += self.total - total_before


def report(tallies: list[Tally]) -> list[dict[str, Any]]:
    """Every function that ran, with the sum of its costs in all threads."""
    by_code: dict[int, list[Cost]] = {}
    for tally in tallies:
        for key, cost in list(tally.costs.items()):
            if cost.by_offset:
                by_code.setdefault(key, []).append(cost)
    index = {key: number for number, key in enumerate(by_code)}
    return [summary(costs, index) for costs in by_code.values()]


def summary(costs: list[Cost], index: dict[int, int]) -> dict[str, Any]:
    by_line = count_by_line(costs)
    own = sum(by_line.values())
    callees = {id(callee.code) for cost in costs for callee in cost.callees}
    return {
        **functions.describe(costs[0].code),
        "calls": sum(cost.calls for cost in costs),
        "own": own,
        # A function of a thread that lives on may not have returned.
        "inclusive": max(own, sum(cost.inclusive for cost in costs)),
        "callees": sorted(index[key] for key in callees if key in index),
        "line": {"number": max(by_line, key=by_line.__getitem__)},
    }


def count_by_line(costs: list[Cost]) -> dict[int, int]:
    code = costs[0].code
    lines = {0: code.co_firstlineno, **functions.line_starts(code)}
    starts = list(lines)
    by_line: dict[int, int] = collections.defaultdict(int)
    for cost in costs:
        for offset, count in cost.by_offset.items():
            by_line[lines[starts[bisect.bisect(starts, offset) - 1]]] += count
    return by_line
