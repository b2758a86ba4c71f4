"""Linear work that misses the caches, and true squares: python3 memory.py NAME N

It prints the seconds that the work took, for `measure --seconds`.
"""

import random
import sys
import time


def chase(n: int) -> int:
    following = list(range(n))
    for index in range(1, n):
        other = int(random.random() * index)
        following[index], following[other] = following[other], index
    at = 0
    for _ in range(3 * n):
        at = following[at]
    return at


def string_set(n: int) -> int:
    return len({str(random.getrandbits(40)) for _ in range(n)})


def list_membership(n: int) -> int:
    values = list(range(n))
    return sum(value in values for value in values)


def insert_at_front(n: int) -> int:
    records: list[list[int]] = []
    for index in range(n):
        records.insert(0, [index, index])
    return len(records)


if __name__ == "__main__":
    random.seed(1)
    start = time.perf_counter()
    answer = globals()[sys.argv[1].replace("-", "_")](int(sys.argv[2]))
    print(f"{answer}\nseconds={time.perf_counter() - start:.9f}")
