"""The results as a Markdown page."""

import math
import platform
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from racing import limits, machine, peers
from racing.timing import MOST_REPEATS, Result

SUMMARY_COLUMNS = {
    "problem": "---",
    "workload": "---",
    "thetalab": "--:",
    "strongest peer": "---",
    "its time": "--:",
    "ratio": "--:",
    "caveat": "---",
}
COLUMNS = {
    "problem": "---",
    "workload": "---",
    "thetalab": "---",
    "time": "--:",
    "against": "---",
    "its time": "--:",
    "ratio": "--:",
    "target": "--:",
    "result": "---",
    "whole process": "--:",
    "peak heap": "--:",
}
LIMIT_COLUMNS = {
    "workload": "---",
    "multiply-adds": "--:",
    "fresh memory": "--:",
    "limit": "--:",
    "thetalab": "--:",
    "over the limit": "--:",
    f"within {limits.NEAR}×": "---",
}

METHOD = """\
Entrants take turns on the same input, and each time is the best of {rounds} runs. Answers are
checked in every round. Everything runs on one thread unless its row says otherwise. A race in
which threads gain more than their number was disturbed, and is run again, up to {repeats} times.

- **time** is the algorithm alone, as `thetalab solve --json` reports it from a fresh process.
  A library is timed around its call, with its input already in memory. So is thetalab in a row
  that says "warm".
- **ratio** is how many times faster thetalab is.
- **whole process** adds start-up and the reading and writing of files.
- **peak heap** is the most that thetalab's counting allocator held.
"""


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    for unit, length in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= length:
            return f"{figure(seconds / length)} {unit}"
    return f"{figure(seconds / 1e-6)} µs"


def size(count: int | None) -> str:
    if count is None:
        return ""
    return f"{figure(count / 2**20)} MiB" if count >= 2**20 else f"{figure(count / 2**10)} KiB"


def target(result: Result) -> str:
    row = result.row
    parts = []
    if row.target is not None:
        floor = f" or under {duration(row.met_under_seconds)}" if row.met_under_seconds else ""
        parts.append(f"{row.target:g}×{floor}")
    if row.time_target_seconds is not None:
        parts.append(f"under {duration(row.time_target_seconds)}")
    if row.memory_target_bytes is not None:
        parts.append(f"under {size(row.memory_target_bytes)}")
    return ", ".join(parts)


def outcome(result: Result) -> str:
    if reason := result.row.ours.unavailable or result.row.peer.unavailable:
        return f"not run: {reason}"
    if result.disturbed:
        return "**disturbed**"
    return {True: "met", False: "**missed**", None: ""}[result.met]


def cells(problem: str, result: Result) -> list[str]:
    ours = result.ours
    return [
        problem,
        result.race.workload,
        result.row.ours.name,
        duration(ours.seconds if ours else None),
        result.row.peer.name,
        duration(result.peer.seconds if result.peer else None),
        "" if result.ratio is None else f"{figure(result.ratio)}×",
        target(result),
        outcome(result),
        duration(ours.process_seconds if ours else None),
        size(ours.peak_heap_bytes if ours else None),
    ]


def summary(results: Sequence[tuple[str, Result]]) -> Iterator[list[str]]:
    """For each race, its first entrant against the peer that proved fastest."""
    for (problem, _), group in groupby(results, lambda entry: (entry[0], entry[1].race.workload)):
        rows = [result for _, result in group]
        race = rows[0].race
        first = [result for result in rows if result.row.ours is rows[0].row.ours]
        best = min(first, key=lambda result: result.ratio or math.inf)
        if race.in_summary and best.ours and best.peer and best.ratio:
            peer = [best.row.peer.name, duration(best.peer.seconds), f"{figure(best.ratio)}×"]
            yield [problem, race.workload, duration(best.ours.seconds), *peer, race.caveat]


def markdown(columns: dict[str, str], rows: Iterable[list[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in (list(columns), list(columns.values()), *rows)]


def beside_limits(results: Sequence[tuple[str, Result]]) -> list[str]:
    """The section on the races that have a limit, if any do."""
    rows, rates = [], None
    for _, result in results:
        race, limit = result.race, result.race.limit
        if limit and result.ours and result.row is race.rows[0]:
            parts = [limit.arithmetic_seconds, limit.memory_seconds, limit.seconds]
            times = map(duration, [*parts, result.ours.seconds])
            factor, rates = result.ours.seconds / limit.seconds, limit.rates
            is_near = "yes" if factor <= limits.NEAR else "**no**"
            rows.append([race.workload, *times, f"{figure(factor)}×", is_near])
    if rates is None:
        return []
    introduction = (
        f"At best, one thread here does {figure(rates.multiply_adds / 1e9)} billion multiply-adds "
        f"a second, and touches {figure(rates.fresh_bytes / 2**30)} GiB of fresh memory a second. "
        "A product's limit is the time for its terms plus that for its result. It allows nothing "
        "for reading the factors."
    )
    return ["## The machine's limits", "", introduction, "", *markdown(LIMIT_COLUMNS, rows), ""]


def page(results: Sequence[tuple[str, Result]], version: str) -> str:
    vectors = "AVX2" if machine.ordinary_instruction_set() else "the machine's own vectors"
    counts = sorted({result.rounds for _, result in results})
    rounds = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
    notes = [f"- {problem}: {result.race.note}" for problem, result in results if result.race.note]
    libraries = ", ".join(f"{name} {pin}" for name, pin in peers.pinned().items())
    lines = [
        "# Races",
        "",
        f"One thread with {vectors}, against the fastest peer on each workload.",
        "",
        *markdown(SUMMARY_COLUMNS, summary(results)),
        "",
        "## Every comparison",
        "",
        *markdown(COLUMNS, (cells(*entry) for entry in results)),
        "",
        *([*dict.fromkeys(notes), ""] if notes else []),
        *beside_limits(results),
        "## Method",
        "",
        METHOD.format(rounds=rounds, repeats=MOST_REPEATS),
        peers.HELD_TO_AVX2,
        "",
        f"Machine: {machine.description()}.",
        "",
        f"Versions: {version}; Python {platform.python_version()}, {libraries}.",
    ]
    return "\n".join(lines) + "\n"
