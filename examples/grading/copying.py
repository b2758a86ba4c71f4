"""A planted fault: each longer subsequence copies the list, which is quadratic on rising input."""

from bisect import bisect_left


def longest(values: list[int]) -> int:
    tails: list[int] = []
    for value in values:
        place = bisect_left(tails, value)
        if place == len(tails):
            tails = [*tails, value]
        else:
            tails[place] = value
    return len(tails)
