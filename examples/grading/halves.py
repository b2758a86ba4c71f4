"""A planted fault: the binary search makes no progress once it meets an equal value."""


def longest(values: list[int]) -> int:
    tails: list[int] = []
    for value in values:
        low, high = 0, len(tails)
        while low < high:
            middle = (low + high) // 2
            if tails[middle] < value:
                low = middle + 1
            elif tails[middle] > value:
                high = middle
        tails[low : low + 1] = [value]
    return len(tails)
