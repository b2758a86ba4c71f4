"""Add up the bytecodes of one thread by function. `bytecodes` supplies the events."""

from __future__ import annotations

import bisect
import collections
import sys
from types import CodeType
from typing import Any, Dict, NamedTuple

from . import functions, is_ours, lazy, stand_ins

ByOffset = Dict[int, int]


class BuiltInCall(NamedTuple):
    """A place at which a function calls a built-in that has a stand-in."""

    offset: int
    name: str


class Cost:
    """What one function has cost."""

    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.is_ours = is_ours(code.co_filename)
        self.is_system = functions.is_system(code)
        self.stands_in_for = stand_ins.built_in_of(code)
        # The library works for us when we call it, except where we draw a lazy result's items.
        self.calls_for_us = self.is_ours and code is not lazy.finish_items.__code__
        self.by_offset: ByOffset = collections.defaultdict(int)
        # The bytecodes of a stand-in count as those of the line that calls it.
        self.by_built_in: dict[BuiltInCall, ByOffset] = collections.defaultdict(
            lambda: collections.defaultdict(int)
        )
        self.inclusive = 0
        self.calls = 0
        self.depth = 0
        self.callees: set[Cost] = set()

    def current_offset(self) -> int:
        """Where the innermost call of this function has got to."""
        frame: Any = sys._getframe()
        while frame.f_code is not self.code:
            frame = frame.f_back
        offset: int = frame.f_lasti
        return offset


class Tally:
    """For each bytecode, the source of events adds one to `total` and to `by_offset`."""

    def __init__(self) -> None:
        # Code objects that are equal may be from different files, so the key is the identity.
        self.costs: dict[int, Cost] = {}
        self.total = 0
        # What is not the call's work is added up here, and then dropped.
        self.ignored: ByOffset = collections.defaultdict(int)
        self.by_offset: ByOffset = self.ignored
        self.current: Cost | None = None
        self.calls_for_us = False
        self.stack: list[tuple[Cost | None, ByOffset, bool, int]] = []

    def enter(self, code: CodeType) -> None:
        """A function starts, or a generator goes on."""
        cost = self.costs.get(id(code))
        if cost is None:
            cost = self.costs[id(code)] = Cost(code)
        caller = self.current
        self.stack.append((caller, self.by_offset, self.calls_for_us, self.total))
        if caller and cost.stands_in_for:
            if self.by_offset is caller.by_offset:
                place = BuiltInCall(caller.current_offset(), cost.stands_in_for)
                self.by_offset = caller.by_built_in[place]
        elif cost.is_ours or (self.calls_for_us and cost.is_system):
            self.current, self.by_offset = None, self.ignored
            self.calls_for_us = cost.calls_for_us or not cost.is_ours
        else:
            if caller:
                caller.callees.add(cost)
            cost.depth += 1
            self.current, self.by_offset, self.calls_for_us = cost, cost.by_offset, False

    def leave(self) -> None:
        """A function returns, yields or raises. It may have started before the counting did."""
        if not self.stack:
            return
        cost, counted_in = self.current, self.by_offset
        self.current, self.by_offset, self.calls_for_us, total_before = self.stack.pop()
        if cost and counted_in is cost.by_offset:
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
    own = sum(sum(it.values()) for it in by_line.values())
    callees = {id(callee.code) for cost in costs for callee in cost.callees}
    dearest = max(by_line, key=lambda number: sum(by_line[number].values()))
    built_in = max(by_line[dearest], key=by_line[dearest].__getitem__)
    return {
        **functions.describe(costs[0].code),
        "calls": sum(cost.calls for cost in costs),
        "own": own,
        # A function of a thread that lives on may not have returned.
        "inclusive": max(own, sum(cost.inclusive for cost in costs)),
        "callees": sorted(index[key] for key in callees if key in index),
        "line": {"number": dearest, **({"builtin": built_in} if built_in else {})},
    }


def count_by_line(costs: list[Cost]) -> dict[int, dict[str | None, int]]:
    """Each line's bytecodes in each built-in, and under None those that are its own."""
    code = costs[0].code
    lines = {0: code.co_firstlineno, **functions.line_starts(code)}
    starts = list(lines)
    by_line: dict[int, dict[str | None, int]] = collections.defaultdict(collections.Counter)

    def line_at(offset: int) -> dict[str | None, int]:
        return by_line[lines[starts[bisect.bisect(starts, offset) - 1]]]

    for cost in costs:
        for offset, count in cost.by_offset.items():
            line_at(offset)[None] += count
        for call, by_offset in cost.by_built_in.items():
            line_at(call.offset)[call.name] += sum(by_offset.values())
    return by_line
