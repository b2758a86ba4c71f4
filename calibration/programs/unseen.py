"""Functions of known class that were written after the rules. docs/counts.md has their rates."""

import array
import bisect
import collections
import copy
import csv
import decimal
import fractions
import io
import itertools
import pickle
import random
import statistics
import textwrap
import xml.etree.ElementTree as ElementTree

from everyday import ascending, graph, letters, numbers, prose, size, words


def shuffled(n: int) -> list[int]:
    return random.Random(n).sample(range(n), n)


def swap_ends(values: list[int]) -> None:
    values[0], values[-1] = values[-1], values[0]


def collatz_of_a_power(n: int) -> int:
    value, steps = 1 << n.bit_length(), 0
    while value > 1:
        value, steps = 3 * value + 1 if value % 2 else value // 2, steps + 1
    return steps


def largest_square_below(n: int) -> int:
    return next(k for k in itertools.count() if (k + 1) ** 2 > n)


def write_csv(names: list[str]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(enumerate(names))
    return text.getvalue()


def copy_graph(edges: list[list[int]]) -> list[list[int]]:
    return copy.deepcopy(edges)


def build_xml(names: list[str]) -> bytes:
    root = ElementTree.Element("names")
    for name in names:
        ElementTree.SubElement(root, "name", id=name).text = name
    text: bytes = ElementTree.tostring(root)
    return text


def follow_cycles(following: list[int]) -> int:
    seen, cycles = set(), 0
    for start in range(len(following)):
        cycles += start not in seen
        while start not in seen:
            seen.add(start)
            start = following[start]
    return cycles


def least_recently_used(values: list[int]) -> int:
    cache: collections.OrderedDict[int, None] = collections.OrderedDict()
    for value in values:
        cache[value] = None
        cache.move_to_end(value)
        if len(cache) > len(values) // 2:
            cache.popitem(last=False)
    return len(cache)


def pickle_words(names: list[str]) -> object:
    return pickle.loads(pickle.dumps({name: [name] for name in names}))


def wrap_text(text: str) -> list[str]:
    return textwrap.wrap(text, 60)


def quartiles(values: list[int]) -> list[float]:
    return statistics.quantiles([*values, 0, 1])


def ranks(values: list[int]) -> list[int]:
    evenly = range(0, 1 << 28, (1 << 28) // len(values))
    return [bisect.bisect(evenly, value) for value in values]


def sort_decimals(values: list[int]) -> list[decimal.Decimal]:
    return sorted(map(decimal.Decimal, values))


def remove_one_by_one(names: list[str]) -> None:
    left = names[:]
    for name in reversed(names):
        left.remove(name)


def grow_a_tuple(values: list[int]) -> tuple[int, ...]:
    grown: tuple[int, ...] = ()
    for value in values:
        grown += (value,)
    return grown


def merge_settings(names: list[str]) -> dict[str, int]:
    settings: dict[str, int] = {}
    for name in names:
        settings = {**settings, name: 1}
    return settings


def shift_an_array(values: list[int]) -> None:
    queue = array.array("q", values)
    while queue:
        fractions.Fraction(queue[0] % 7, 3)
        del queue[0]


def count_substrings(text: str) -> int:
    return sum(text[i] == text[j] for i in range(len(text)) for j in range(i))


def multiply_matrices(n: int) -> list[list[int]]:
    matrix = [[(i + j) % 2 for j in range(n)] for i in range(n)]
    columns = list(zip(*matrix, strict=True))
    return [[sum(map(min, row, column)) for column in columns] for row in matrix]


def lattice_walks(n: int) -> int:
    return 1 if n == 0 else sum(lattice_walks(n - 1) for _step in (-1, 0, 1))


FUNCTIONS = [
    (swap_ends, ascending, "1"),
    (collatz_of_a_power, size, "log n"),
    (largest_square_below, size, "sqrt n"),
    (write_csv, words, "n"),
    (copy_graph, graph, "n"),
    (build_xml, words, "n"),
    (follow_cycles, shuffled, "n"),
    (least_recently_used, numbers, "n"),
    (pickle_words, words, "n"),
    (wrap_text, prose, "n"),
    (quartiles, numbers, "n log n"),
    (ranks, numbers, "n log n"),
    (sort_decimals, numbers, "n log n"),
    (remove_one_by_one, words, "n^2"),
    (grow_a_tuple, numbers, "n^2"),
    (merge_settings, words, "n^2"),
    (shift_an_array, numbers, "n^2"),
    (count_substrings, letters, "n^2"),
    (multiply_matrices, size, "n^3"),
    (lattice_walks, size, "3^n"),
]
