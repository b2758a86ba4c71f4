"""A sound submission: the length of the longest strictly increasing subsequence, by piles."""

from bisect import bisect_left


def longest(values: list[int]) -> int:
    # tails[k] is the least value that ends an increasing subsequence of k + 1 values.
    tails: list[int] = []
    for value in values:
        place = bisect_left(tails, value)
        tails[place : place + 1] = [value]
    return len(tails)
