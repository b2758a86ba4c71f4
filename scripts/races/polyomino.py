"""The best placement of a polyomino, against libraries' transforms, filters and shifted sums."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import cv2
import ducc0
import numpy as np
from numpy.typing import NDArray
from scipy import fft

from racing import Entrant, Race, Row, Track, timed, whole_process

SIDE = 1024
Grid: TypeAlias = NDArray[np.int32]


@dataclass(frozen=True)
class Puzzle:
    """One-digit points, so that a total above zero also shows that the piece landed."""

    track: Track
    board_file: Path
    piece_file: Path
    points: Grid
    """Each occupied cell holds a penalty that takes any total below zero."""
    piece: Grid

    def ours(self, variant: str = "auto", threads: int = 1, simd: str | None = None) -> Entrant:
        return self.track.solve(
            self.board_file,
            "--piece",
            self.piece_file,
            variant=variant,
            threads=threads,
            simd=simd,
            answer=lambda report: report["score"],
        )


def puzzle(track: Track, cells: int) -> Puzzle:
    piece_file = track.folder / f"piece-{cells}.txt"
    board_file = track.generate("--piece", str(piece_file), "--cells", str(cells), size=SIDE)
    board = board_file.read_text(encoding="utf-8").replace("x", str(-9 * cells - 1))
    points = np.loadtxt(board.splitlines(), dtype=np.int32)
    rows = piece_file.read_text(encoding="utf-8").split()
    piece = np.array([[mark == "#" for mark in row] for row in rows], dtype=np.int32)
    return Puzzle(track, board_file, piece_file, points, piece)


def by_scipy(points: Grid, piece: Grid) -> int:
    """Real transforms of a fast length. The board's spectrum serves all four rotations."""
    shape = [fft.next_fast_len(side + max(piece.shape) - 1, real=True) for side in points.shape]
    spectrum = fft.rfft2(points.astype(np.float64), shape)
    best = 0.0
    for turns in range(4):
        product = fft.rfft2(np.rot90(piece, turns).astype(np.float64), shape)
        product *= spectrum
        best = max(best, fft.irfft2(product, shape, overwrite_x=True).max())
    return round(best)


def by_ducc0(points: Grid, piece: Grid) -> int:
    """The same, in arrays that are used again and whose rows do not collide in the cache."""
    shape = [ducc0.fft.good_size(side + max(piece.shape) - 1, True) for side in points.shape]
    real = ducc0.misc.empty_noncritical(shape, np.float64)
    bins = (shape[0], shape[1] // 2 + 1)
    spectrum, product = (ducc0.misc.empty_noncritical(bins, np.complex128) for _ in range(2))

    def transform(grid: Grid, out: NDArray[np.complex128]) -> None:
        real.fill(0)
        real[: grid.shape[0], : grid.shape[1]] = grid
        ducc0.fft.r2c(real, out=out)

    transform(points, spectrum)
    best = 0.0
    for turns in range(4):
        transform(np.rot90(piece, turns), product)
        product *= spectrum
        ducc0.fft.c2r(
            product, lastsize=shape[1], forward=False, out=real, allow_overwriting_input=True
        )
        best = max(best, real.max() / real.size)
    return round(best)


def by_filter(points: Grid, piece: Grid) -> int:
    """Single precision, which holds a small piece's totals exactly."""
    padded = np.pad(points.astype(np.float32), max(piece.shape) - 1)
    totals, best = np.empty_like(padded), 0.0
    for turns in range(4):
        kernel = np.rot90(piece, turns).astype(np.float32)
        cv2.filter2D(padded, -1, kernel, dst=totals, borderType=cv2.BORDER_CONSTANT)
        best = max(best, totals.max())
    return round(best)


def by_shifted_sums(points: Grid, piece: Grid) -> int:
    """Adds one shifted view of the padded board for each cell, in place."""
    padded = np.pad(points, max(piece.shape) - 1)
    best = 0
    for turns in range(4):
        turned = np.rot90(piece, turns)
        height, width = (padded.shape[axis] - turned.shape[axis] + 1 for axis in (0, 1))
        first, second, *others = (
            padded[r : r + height, c : c + width] for r, c in np.argwhere(turned)
        )
        totals = first + second
        for view in others:
            totals += view
        best = max(best, int(totals.max()))
    return best


def large_piece(track: Track) -> Race:
    large = puzzle(track, SIDE * SIDE // 4)
    ours, peer = large.ours(), timed("ducc0 FFT", lambda: by_ducc0(large.points, large.piece))
    rows = [
        Row(ours, peer, target=3),
        Row(ours, timed("scipy FFT", lambda: by_scipy(large.points, large.piece))),
        Row(large.ours(simd="avx512"), peer),
        Row(large.ours(threads=2), ours),
    ]
    note = (
        "ducc0 and scipy reuse the board's spectrum and, like thetalab, fold the occupied cells "
        "into the points, so they need nine real transforms. They find the score but not the place."
    )
    return Race(f"{SIDE} × {SIDE}, ragged piece of n²/4 cells", rows, note=note)


def small_piece(small: Puzzle) -> Race:
    ours = small.ours()
    peer = timed("OpenCV `filter2D`", lambda: by_filter(small.points, small.piece))
    rows = [
        Row(ours, peer, target=1),
        Row(
            ours, timed("numpy shifted sums", lambda: by_shifted_sums(small.points, small.piece)), 4
        ),
        Row(small.ours(simd="avx512"), peer),
        Row(small.ours(threads=2), ours),
    ]
    note = (
        "On the small piece numpy adds 32-bit integers in place and OpenCV filters 32-bit floats, "
        "both with the occupied cells folded into the points."
    )
    return Race(f"{SIDE} × {SIDE}, piece of 5 cells", rows, rounds=9, note=note)


def small_piece_from_its_file(small: Puzzle) -> Race:
    numbers = small.track.folder / "numbers.txt"
    np.savetxt(numbers, small.points, fmt="%d")
    peer = timed(
        "`numpy.loadtxt`",
        lambda: np.loadtxt(numbers, dtype=np.int32),
        lambda points: by_shifted_sums(points, small.piece),
    )
    return Race(
        f"{SIDE} × {SIDE}, piece of 5 cells, whole process",
        [Row(whole_process(small.ours()), peer, target=1.5)],
        rounds=9,
        note="`numpy.loadtxt` reads 32-bit integers, from a copy of the board with a number for x.",
        caveat="numpy only reads the board; thetalab starts, reads, solves and prints",
    )


def races(track: Track) -> Iterator[Race]:
    yield large_piece(track)
    small = puzzle(track, 5)
    yield small_piece(small)
    yield small_piece_from_its_file(small)

    # A ratio of 0.77 or more against both means that auto is within 1.3 times the better one.
    for cells in (64, 256, 1024, 4096):
        middling = puzzle(track, cells)
        ours = middling.ours()
        rows = [Row(ours, middling.ours(variant), target=0.77) for variant in ("runs", "fft")]
        yield Race(f"{SIDE} × {SIDE}, ragged piece of {cells} cells", rows, 3, in_summary=False)
