"""Textbook algorithms on seeded inputs: python3 textbook.py NAME N"""

import sys
from collections import deque


def keys(n: int) -> list[int]:
    return [(i * i * 7919 + i * 104_729) % 1_000_003 for i in range(n)]


def breadth_first_search(n: int) -> int:
    distance, queue = {0: 0}, deque([0])
    while queue:
        vertex = queue.popleft()
        for neighbour in ((vertex + 1) % n, 2 * vertex % n):
            if neighbour not in distance:
                distance[neighbour] = distance[vertex] + 1
                queue.append(neighbour)
    return len(distance)


def counting_sort(n: int) -> int:
    counts = [0] * 16
    for key in keys(n):
        counts[key % 16] += 1
    return len([key for key, count in enumerate(counts) for _ in range(count)])


def quicksort(n: int) -> int:
    def ordered(values: list[int]) -> list[int]:
        if len(values) < 2:
            return values
        pivot = sorted((values[0], values[len(values) // 2], values[-1]))[1]
        below, above = [v for v in values if v < pivot], [v for v in values if v > pivot]
        return ordered(below) + [v for v in values if v == pivot] + ordered(above)

    return len(ordered(keys(n)))


def sparse_table(n: int) -> int:
    level, width = keys(n), 1
    while width < n:
        level = [min(level[i], level[(i + width) % n]) for i in range(n)]
        width *= 2
    return level[0]


def selection_sort(n: int) -> int:
    values = keys(n)
    for i in range(n):
        least = i
        for j in range(i + 1, n):
            if values[j] < values[least]:
                least = j
        values[i], values[least] = values[least], values[i]
    return values[0]


def pair_sums(n: int) -> int:
    """Searches a sorted list for the sum of every pair."""
    values, found = sorted(keys(n)), 0
    for a in values:
        for b in values:
            low, high, wanted = 0, n - 1, (a + b) % 1_000_003
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if values[middle] < wanted else (low, middle)
            found += values[low] == wanted
    return found


def matrix_chain(n: int) -> int:
    sides = [1 + key % 9 for key in keys(n + 1)]
    cost = [[0] * n for _ in range(n)]
    for span in range(1, n):
        for i in range(n - span):
            j = i + span
            cost[i][j] = min(
                cost[i][k] + cost[k + 1][j] + sides[i] * sides[k + 1] * sides[j + 1]
                for k in range(i, j)
            )
    return cost[0][n - 1]


def subset_sums(n: int) -> int:
    """Adds up each subset from scratch."""
    values = keys(n)
    return max(sum(values[i] for i in range(n) if mask >> i & 1) for mask in range(1 << n))


if __name__ == "__main__":
    print(globals()[sys.argv[1].replace("-", "_")](int(sys.argv[2])))
