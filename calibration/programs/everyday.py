"""Everyday functions of known class. Each is listed with its input and its class at the end."""

import bisect
import collections
import functools
import heapq
import itertools
import json
import math
import random
import re
from typing import Any


def size(n: int) -> int:
    return n


def numbers(n: int) -> list[int]:
    rng = random.Random(n)
    return [rng.getrandbits(28) for _ in range(n)]


def ascending(n: int) -> list[int]:
    return list(range(n))


def letters(n: int) -> str:
    return "".join(random.Random(n).choices("abcd", k=n))


def words(n: int) -> list[str]:
    return [f"w{number:08x}" for number in numbers(n)]


def prose(n: int) -> str:
    return " ".join(words(n))


def graph(n: int) -> list[list[int]]:
    rng = random.Random(n)
    return [[(node + 1) % n, rng.randrange(n), rng.randrange(n)] for node in range(n)]


def table(n: int) -> dict[int, int]:
    return dict.fromkeys(range(n), 1)


def look_up(entries: dict[int, int]) -> int | None:
    return entries.get(len(entries) // 2)


def power_mod(n: int) -> int:
    result, base = 1, 3
    while n:
        if n & 1:
            result = result * base % 10007
        base, n = base * base % 10007, n >> 1
    return result


def find_with_bisect(values: list[int]) -> list[int]:
    return [bisect.bisect(values, len(values) * k // 7) for k in range(7)]


def triangular_root(n: int) -> int:
    steps = 0
    while n > 0:
        steps += 1
        n -= steps
    return steps


def breadth_first(edges: list[list[int]]) -> None:
    seen, queue = {0}, collections.deque([0])
    while queue:
        for other in edges[queue.popleft()]:
            if other not in seen:
                seen.add(other)
                queue.append(other)


def prefix_function(text: str) -> None:
    border, length = [0] * len(text), 0
    for index in range(1, len(text)):
        while length and text[index] != text[length]:
            length = border[length - 1]
        length += text[index] == text[length]
        border[index] = length


def unique(items: list[str]) -> list[str]:
    return list(set(items))


def find_words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def round_trip(items: list[str]) -> object:
    return json.loads(json.dumps(items))


def next_greater(values: list[int]) -> None:
    stack: list[int] = []
    answer: list[int | None] = [None] * len(values)
    for index, value in enumerate(values):
        while stack and values[stack[-1]] < value:
            answer[stack.pop()] = value
        stack.append(index)


def count_up(n: int) -> int:
    total = 0
    for step in range(n):
        total += step % 7
    return total


def sort_words(items: list[str]) -> list[str]:
    return sorted(items)


def quicksort(values: list[int]) -> list[int]:
    if len(values) < 2:
        return values
    pivot, rest = values[0], values[1:]
    return (
        quicksort([v for v in rest if v < pivot])
        + [pivot]
        + quicksort([v for v in rest if v >= pivot])
    )


def dijkstra(edges: list[list[int]]) -> None:
    done, heap = set(), [(0, 0)]
    while heap:
        distance, node = heapq.heappop(heap)
        if node not in done:
            done.add(node)
            for other in edges[node]:
                heapq.heappush(heap, (distance + 1 + (node * 31 + other) % 97, other))


def fenwick(values: list[int]) -> None:
    tree = [0] * (len(values) + 1)
    for index in range(1, len(tree)):
        while index < len(tree):
            tree[index] += 1
            index += index & -index


def edit_distance(text: str) -> None:
    row = list(range(len(text) + 1))
    for a in text:
        new = [row[0] + 1]
        for index, b in enumerate(reversed(text)):
            new.append(min(new[-1] + 1, row[index + 1] + 1, row[index] + (a != b)))
        row = new


def big_fibonacci(n: int) -> None:
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b


def prepend(items: list[str]) -> None:
    text = ""
    for item in items:
        text = item.upper() + text


def merge_by_pop(values: list[int]) -> list[int]:
    if len(values) < 2:
        return values
    left, right, merged = merge_by_pop(values[::2]), merge_by_pop(values[1::2]), []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right


def strip_trailing(text: str) -> str:
    return re.sub(r"[a-d]+!", "", text)


def floyd(n: int) -> None:
    far = [[(i * j) % 11 + 1 for j in range(n)] for i in range(n)]
    for k, i, j in itertools.product(range(n), repeat=3):
        far[i][j] = min(far[i][j], far[i][k] + far[k][j])


def subsets(n: int) -> int:
    return sum(mask % 3 == 0 for mask in range(1 << n))


def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def sort_rows(values: list[int]) -> list[list[int]]:
    return [sorted(value ^ other for other in values) for value in values]


def middle(values: list[int]) -> int:
    return values[len(values) // 2] + values[-1]


def digit_sum(n: int) -> int:
    total = 0
    while n:
        n, digit = divmod(n, 10)
        total += digit
    return total


def two_squares(n: int) -> int:
    return sum(math.isqrt(n - a * a) ** 2 == n - a * a for a in range(math.isqrt(n) + 1))


def group_by_ending(items: list[str]) -> None:
    groups = collections.defaultdict(list)
    for item in items:
        groups[item[-2:]].append(item)


def window_maximum(values: list[int]) -> None:
    window: collections.deque[int] = collections.deque()
    best = []
    for index, value in enumerate(values):
        while window and values[window[-1]] <= value:
            window.pop()
        window.append(index)
        if window[0] <= index - 8:
            window.popleft()
        best.append(values[window[0]])


def depth_first(edges: list[list[int]]) -> None:
    order: dict[int, int] = {}
    stack = [0]
    while stack:
        node = stack.pop()
        if node not in order:
            order[node] = len(order)
            stack.extend(edges[node])


def run_lengths(text: str) -> str:
    return "".join(f"{letter}{len(list(run))}" for letter, run in itertools.groupby(text))


def merge_intervals(values: list[int]) -> None:
    merged: list[list[int]] = []
    for start, end in sorted((value, value + 1000) for value in values):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = end
        else:
            merged.append([start, end])


def search_tree(values: list[int]) -> None:
    root: list[Any] = [values[0], None, None]
    for value in values[1:]:
        node = root
        while node[side := 1 + (value > node[0])]:
            node = node[side]
        node[side] = [value, None, None]


def huffman(values: list[int]) -> None:
    heapq.heapify(values)
    while len(values) > 1:
        heapq.heappush(values, heapq.heappop(values) + heapq.heappop(values))


def insertion_sort(values: list[int]) -> None:
    for index, value in enumerate(values):
        while index and values[index - 1] > value:
            values[index], index = values[index - 1], index - 1
        values[index] = value


def flatten_by_sum(items: list[str]) -> list[str]:
    return functools.reduce(lambda joined, item: joined + [item.title()], items, [])


def eat_tokens(text: str) -> None:
    tokens = []
    while found := re.match(r"\s*(\w+)", text):
        tokens.append(found[1])
        text = text[found.end() :]


def matrix_chain(values: list[int]) -> None:
    cost = [[0] * len(values) for _ in values]
    for span in range(2, len(values)):
        for i in range(len(values) - span):
            j = i + span
            cost[i][j] = min(cost[i][k] + cost[k][j] + values[k] % 9 for k in range(i + 1, j))


def bit_strings(n: int) -> int:
    return 1 if n == 0 else sum(bit_strings(n - 1) for _ in "01")


FIRST_SET = [
    (look_up, table, "1"),
    (power_mod, size, "log n"),
    (find_with_bisect, ascending, "log n"),
    (triangular_root, size, "sqrt n"),
    (breadth_first, graph, "n"),
    (prefix_function, letters, "n"),
    (unique, words, "n"),
    (find_words, prose, "n"),
    (round_trip, words, "n"),
    (next_greater, numbers, "n"),
    (count_up, size, "n"),
    (sort_words, words, "n log n"),
    (quicksort, numbers, "n log n"),
    (dijkstra, graph, "n log n"),
    (fenwick, ascending, "n log n"),
    (edit_distance, letters, "n^2"),
    (big_fibonacci, size, "n^2"),
    (prepend, words, "n^2"),
    (merge_by_pop, numbers, "n^2"),
    (strip_trailing, letters, "n^2"),
    (sort_rows, numbers, "n^2 log n"),
    (floyd, size, "n^3"),
    (fibonacci, size, "phi^n"),
    (subsets, size, "2^n"),
]

SECOND_SET = [
    (middle, ascending, "1"),
    (digit_sum, size, "log n"),
    (two_squares, size, "sqrt n"),
    (group_by_ending, words, "n"),
    (window_maximum, numbers, "n"),
    (depth_first, graph, "n"),
    (run_lengths, letters, "n"),
    (merge_intervals, numbers, "n log n"),
    (search_tree, numbers, "n log n"),
    (huffman, numbers, "n log n"),
    (insertion_sort, numbers, "n^2"),
    (flatten_by_sum, words, "n^2"),
    (eat_tokens, prose, "n^2"),
    (matrix_chain, numbers, "n^3"),
    (bit_strings, size, "2^n"),
]
