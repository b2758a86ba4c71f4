"""`retrograde` against the same pass with one byte a position, and on the 36-coin boards."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from racing import Entrant, Race, Report, Row, Run, Track, binary

BASELINE_RATIO = 20
LARGE_BOARDS = ["triangle:8", "square:6", "tactix:6"]
LARGE_SECONDS = 60
LARGE_BYTES = 2 << 30


def census(report: Report) -> object:
    return report["outcome"], report["losing_positions"]


@cache
def byte_table() -> Path:
    return binary.build("thetalab-coin-games", example="byte_table")


def baseline(board: str) -> Entrant:
    def run() -> Run:
        report = json.loads(binary.output_of(byte_table(), board))
        return Run(report["seconds"], census(report))

    return Entrant("one byte a position", run)


def races(track: Track) -> Iterator[Race]:
    def solve(board: str, threads: int = 1, simd: str | None = None) -> Entrant:
        return track.solve("--board", board, "--census", answer=census, threads=threads, simd=simd)

    peer, ours = baseline("triangle:7"), solve("triangle:7")
    rows = [
        Row(ours, peer, target=BASELINE_RATIO),
        Row(solve("triangle:7", simd="avx512"), peer),
        Row(solve("triangle:7", threads=2), ours),
    ]
    note = "The baseline is crates/coin-games/examples/byte_table.rs."
    caveat = "no library does this; the peer is our own plain pass"
    yield Race("triangle:7, 28 coins", rows, rounds=2, note=note, caveat=caveat)

    for board in LARGE_BOARDS:
        row = Row(
            solve(board, threads=2),
            solve(board),
            time_target_seconds=LARGE_SECONDS,
            memory_target_bytes=LARGE_BYTES,
        )
        yield Race(f"{board}, 36 coins", [row], rounds=1, in_summary=False)
