"""Everyday Python on a list of keys, most of it making many small objects."""

import heapq
import json
import random
from collections import Counter


def keys(n: int) -> list[int]:
    rng = random.Random(1)
    return [rng.randrange(n) for _ in range(n)]


def count_strings(values: list[int]) -> Counter[str]:
    return Counter(map(str, values))


def make_tuples(values: list[int]) -> list[tuple[int, int, list[int]]]:
    return [(value, value + 1, [value]) for value in values]


def sort(values: list[int]) -> list[int]:
    return sorted(values)


def fill_heap(values: list[int]) -> None:
    heap: list[int] = []
    for value in values:
        heapq.heappush(heap, value)


def json_round_trip(values: list[int]) -> object:
    return json.loads(json.dumps({str(value): value for value in values}))


def group(values: list[int]) -> None:
    groups: dict[int, list[int]] = {}
    for value in values:
        groups.setdefault(value, []).append(value)


def insert_at_front(values: list[int]) -> None:
    words: list[str] = []
    for value in values:
        words.insert(0, str(value).strip())


def pop_from_front(values: list[int]) -> None:
    queue = list(values)
    while queue:
        str(queue.pop(0)).lower()


def copy_now_and_then(values: list[int]) -> None:
    words = []
    for index, value in enumerate(values):
        words.append(str(value))
        if index % 500 == 0:
            words = words[:]
