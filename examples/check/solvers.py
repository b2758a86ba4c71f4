"""A plain solver for each problem, to try `thetalab check` on.

    python3 solvers.py PROBLEM right|flawed FILE...

A flawed solver makes one mistake that is easy to make and that most inputs hide.
"""

import sys
from functools import cache
from itertools import product
from pathlib import Path

Lines = list[str]


def laser(flawed: bool, board: Lines) -> object:
    """The flaw: it may pass a match by, as in a weighted longest common subsequence."""
    rows = [line.split(",") for line in board[1:]]
    receptors = [(color, int(points)) for kind, color, points in rows if kind == "receptor"]
    no_path = float("-inf")
    above = [0] + [no_path] * len(receptors)
    for _, color, points in (row for row in rows if row[0] == "generator"):
        row = [no_path]
        for j, (other, more) in enumerate(receptors):
            free, forced = max(above[j], above[j + 1], row[j]), above[j] + int(points) + more
            row.append(free if color != other else max(free, forced) if flawed else forced)
        above = row
    return "none" if above[-1] == no_path else above[-1]


def subset_sum(flawed: bool, lines: Lines) -> object:
    """The flaw: an item may be used twice."""
    items = [int(line) for line in lines]
    sums = 1
    for item in items * (2 if flawed else 1):
        sums |= sums << item
    return "yes" if sum(items) % 2 == 0 and sums >> sum(items) // 2 & 1 else "no"


def rocks(flawed: bool, piles: Lines) -> object:
    """The flaw: a rock cannot be taken from both piles at once."""
    n, m = map(int, piles[0].split())
    above = [True] * (m + 2)
    for _ in range(n + 1):
        row = [True]
        for j in range(m + 1):
            row.append(not (row[j] and above[j + 1] and (flawed or above[j])))
        above = row
    return "win" if above[-1] else "loss"


def coin_games(flawed: bool, position: Lines) -> object:
    """The flaw: a move takes at most two coins."""

    @cache
    def wins(coins: frozenset[tuple[int, int]]) -> bool:
        for (i, j), (down, right) in product(coins, [(0, 1), (1, 0), (1, 1)]):
            left = coins
            for step in range(2 if flawed else len(coins)):
                coin = (i + step * down, j + step * right)
                if coin not in coins:
                    break
                left -= {coin}
                if not wins(left):
                    return True
        return not coins

    rows = [enumerate(line.split()) for line in position[1:]]
    coins = frozenset((i, j) for i, row in enumerate(rows) for j, mark in row if mark == "o")
    return "win" if wins(coins) else "loss"


def polyomino(flawed: bool, lines: Lines, piece: Lines) -> object:
    """The flaw: the piece may be mirrored."""
    board = {(i, j): cell for i, line in enumerate(lines) for j, cell in enumerate(line.split())}
    cells = [(i, j) for i, line in enumerate(piece) for j, mark in enumerate(line) if mark == "#"]
    scores = []
    for turn in range(8 if flawed else 4):
        cells = [(j, i if turn == 4 else -i) for i, j in cells]
        for down, right in {(i - a, j - b) for i, j in board for a, b in cells}:
            covered = [board.get((i + down, j + right), "0") for i, j in cells]
            if "x" not in covered:
                scores.append(sum(map(int, covered)))
    return max(scores, default="none")


def fractal_matrix(flawed: bool, x: Lines, y: Lines) -> object:
    """The flaw: Y is read row by row, where Matrix Market lists it column by column."""
    n = int(x[1].split()[0])
    cells = [float(line) for line in y[2:]]
    z = [0.0] * (n * n)
    for i, k, value in (line.split() for line in x[2:]):
        row, inner, factor = int(i) - 1, int(k) - 1, float(value)
        for j in range(n):
            z[row * n + j] += factor * cells[inner * n + j if flawed else j * n + inner]
    return " ".join(map(str, z))


def read(path: str) -> Lines:
    return Path(path).read_text().splitlines()


if __name__ == "__main__":
    problem, kind, *paths = sys.argv[1:]
    print(globals()[problem.replace("-", "_")](kind == "flawed", *map(read, paths)))
