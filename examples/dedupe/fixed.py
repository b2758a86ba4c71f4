"""Drop repeated visitor numbers from a log of n lines, with a set in place of the list."""

import sys


def read_log(n: int) -> list[int]:
    return [i * 7 // 8 for i in range(n)]


def distinct(visitors: list[int]) -> set[int]:
    seen: set[int] = set()
    for visitor in visitors:
        if visitor not in seen:
            seen.add(visitor)
    return seen


def count_visitors(n: int) -> int:
    return len(distinct(read_log(n)))


if __name__ == "__main__":
    print(count_visitors(int(sys.argv[1])))
