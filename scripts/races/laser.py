"""The laser game against parasail's global alignment, the nearest problem that a library solves."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
import parasail

from racing import Entrant, Race, Report, Row, Track, timed

SIDE = 16384
MEMORY_TARGET = 32 * 2**20
CAVEAT = "a neighbouring problem: parasail aligns two sequences of the same lengths"
NOTE = (
    "parasail aligns the same two colour sequences in 32-bit lanes, with no gap cost (which its "
    "striped kernel gets wrong). That is another recurrence on a table of the same size, so each "
    "side's answer is checked against a reference of its own, and our path is replayed."
)

Pieces = list[tuple[str, int]]
"""Each piece's colour, as a letter, and its points."""


def read_board(path: Path) -> tuple[Pieces, Pieces]:
    sides: dict[str, Pieces] = {"generator": [], "receptor": []}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            sides[row["piece"]].append((row["color"][0], int(row["points"])))
    return sides["generator"], sides["receptor"]


def best_score(rows: Pieces, columns: Pieces) -> int:
    """The laser recurrence, one anti-diagonal at a time, indexed by row."""
    row_colors, row_points = numpy.array([(ord(c), p) for c, p in rows], "i4").T.copy()
    colors, points = numpy.array([(ord(c), p) for c, p in reversed(columns)], "i4").T.copy()
    height, width, dead_end = len(rows), len(columns), -(2**30)
    older, old = numpy.full((2, height + 1), dead_end, "i4")
    older[0] = 0
    for total in range(height + width - 1):
        first, end = max(0, total - width + 1), min(height, total + 1)
        down, across = slice(first, end), slice(width - 1 - total + first, width - 1 - total + end)
        free = numpy.maximum(older[down], numpy.maximum(old[down], old[first + 1 : end + 1]))
        collected = older[down] + row_points[down] + points[across]
        new = numpy.full(height + 1, dead_end, "i4")
        new[first + 1 : end + 1] = numpy.where(row_colors[down] == colors[across], collected, free)
        older, old = old, new
    return int(old[height])


def replay(rows: Pieces, columns: Pieces, path: str) -> int | None:
    """The points that a path collects, or none if it breaks a rule."""
    i, j, score = len(rows) - 1, len(columns) - 1, 0
    for step in path + "D":
        if min(i, j) < 0:
            return None
        if rows[i][0] == columns[j][0]:
            if step != "D":
                return None
            score += rows[i][1] + columns[j][1]
        i, j = i - (step != "L"), j - (step != "U")
    return score if i == j == -1 else None


def common_subsequence_length(first: str, second: str) -> int:
    """What parasail should answer, from one row of differences held in an integer."""
    places = {c: sum(1 << i for i, other in enumerate(first) if other == c) for c in set(second)}
    row = everywhere = (1 << len(first)) - 1
    for letter in second:
        matches = row & places[letter]
        row = ((row + matches) | (row - matches)) & everywhere
    return len(first) - row.bit_count()


def races(track: Track) -> Iterator[Race]:
    board = track.generate(size=SIDE)
    rows, columns = read_board(board)
    first, second = ("".join(color for color, _ in side) for side in (rows, columns))
    alignment = (first, second, 0, 0, parasail.matrix_create("rgbyv", 1, 0))
    expected = (best_score(rows, columns), common_subsequence_length(first, second))

    def both_right(ours: object, peer: object) -> bool:
        return (ours, peer) == expected

    def align_and_trace() -> tuple[Any, Any]:
        result = parasail.nw_trace_scan_32(*alignment)
        return result, result.cigar

    def replayed(report: Report) -> int | None:
        score = replay(rows, columns, report["path"])
        return score if score == report["score"] else None

    def race(what: str, peer: Entrant, target: float, score_only: bool) -> Race:
        def ours(threads: int = 1, simd: str | None = None) -> Entrant:
            flags = ["--score-only"] if score_only else []
            answer = (lambda report: report["score"]) if score_only else replayed
            return track.solve(board, *flags, answer=answer, threads=threads, simd=simd)

        alone, memory = ours(), None if score_only else MEMORY_TARGET
        comparisons = [
            Row(alone, peer, target, memory_target_bytes=memory, agree=both_right),
            Row(ours(simd="avx512"), peer, memory_target_bytes=memory, agree=both_right),
            Row(ours(threads=2), alone, 1.6, memory_target_bytes=memory),
        ]
        return Race(f"{SIDE} × {SIDE}, {what}", comparisons, rounds=7, note=NOTE, caveat=CAVEAT)

    scan = timed("parasail `nw_scan_32`", lambda: parasail.nw_scan_32(*alignment).score)
    trace = timed("parasail `nw_trace_scan_32`", align_and_trace, lambda traced: traced[0].score)
    yield race("score", scan, target=6, score_only=True)
    yield race("path", trace, target=20, score_only=False)
