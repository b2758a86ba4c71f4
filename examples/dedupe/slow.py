"""Drop repeated visitor numbers from a log of n lines. It looks linear, and is not."""

import sys


def read_log(n: int) -> list[int]:
    return [i * 7 // 8 for i in range(n)]


def distinct(visitors: list[int]) -> list[int]:
    seen: list[int] = []
    for visitor in visitors:
        if visitor not in seen:
            seen.append(visitor)
    return seen


def count_visitors(n: int) -> int:
    return len(distinct(read_log(n)))


if __name__ == "__main__":
    print(count_visitors(int(sys.argv[1])))
