"""Three sorts that count their comparisons.

Usage: python3 sorts.py insertion|merge|quick random|sorted|reversed N SEED
"""

import random
import sys

comparisons = 0


def less(a: int, b: int) -> bool:
    global comparisons
    comparisons += 1
    return a < b


def insertion(keys: list[int]) -> list[int]:
    for i in range(1, len(keys)):
        while i > 0 and less(keys[i], keys[i - 1]):
            keys[i - 1], keys[i] = keys[i], keys[i - 1]
            i -= 1
    return keys


def merge(keys: list[int]) -> list[int]:
    if len(keys) < 2:
        return keys
    left, right = merge(keys[: len(keys) // 2]), merge(keys[len(keys) // 2 :])
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if less(right[j], left[i]):
            merged.append(right[j])
            j += 1
        else:
            merged.append(left[i])
            i += 1
    return merged + left[i:] + right[j:]


def quick(keys: list[int]) -> list[int]:
    """The first key is the pivot, which is the worst choice for keys that are in order."""
    if len(keys) < 2:
        return keys
    smaller: list[int] = []
    larger: list[int] = []
    for key in keys[1:]:
        (smaller if less(key, keys[0]) else larger).append(key)
    return [*quick(smaller), keys[0], *quick(larger)]


def make(family: str, n: int, seed: int) -> list[int]:
    if family == "random":
        return random.Random(seed).sample(range(n), n)
    return sorted(range(n), reverse=family == "reversed")


if __name__ == "__main__":
    name, family, n, seed = sys.argv[1:]
    sys.setrecursionlimit(int(n) + 100)
    sort = {"insertion": insertion, "merge": merge, "quick": quick}[name]
    print(sort(make(family, int(n), int(seed))))
    print(f"comparisons={comparisons}")
