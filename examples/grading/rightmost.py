"""A planted fault: equal values count as increasing, so the answer is wrong if there are any."""

from bisect import bisect_right


def longest(values: list[int]) -> int:
    tails: list[int] = []
    for value in values:
        place = bisect_right(tails, value)
        tails[place : place + 1] = [value]
    return len(tails)
