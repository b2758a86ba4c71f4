"""A planted fault: it recurses once for each value of the answer, too deep on rising input."""

from bisect import bisect_left


def longest(values: list[int]) -> int:
    tails: list[int] = []
    ends: list[int] = []
    previous: list[int] = []
    for index, value in enumerate(values):
        place = bisect_left(tails, value)
        tails[place : place + 1] = [value]
        ends[place : place + 1] = [index]
        previous.append(ends[place - 1] if place > 0 else -1)

    def length(index: int) -> int:
        return 0 if index < 0 else 1 + length(previous[index])

    return length(ends[-1]) if ends else 0
