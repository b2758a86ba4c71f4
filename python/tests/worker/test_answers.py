"""Two answers have one digest just when they are equal."""

from __future__ import annotations

import importlib.util
import unittest

from support import WorkerTest

HELPERS = """
import collections, dataclasses, datetime, decimal, fractions, itertools

class Plain:
    def __init__(self, value): self.value = value

class Slotted:
    __slots__ = ["value"]
    def __init__(self, value): self.value = value

@dataclasses.dataclass
class Record:
    value: object
    note: int = dataclasses.field(default=0, compare=False)

def chain(length, last):
    for _ in range(length): last = Plain(last)
    return last

def ring(*values):
    nodes = [Plain(it) for it in values]
    for node in nodes: node.others = set(nodes) - {node}
    return nodes[0]

def doubled(times, value):
    for _ in range(times): value = [value, value]
    return value

def reused(*values):
    row = []
    for row[:] in values: yield row

async def later(value): return value
"""

# The expressions in a row are equal, and no two rows are.
VALUES = [
    ["1", "1.0", "True", "1 + 0j", "decimal.Decimal('1.00')", "later(1)"],
    ["'1'"],
    ["b'1'", "bytearray(b'1')"],
    ["0.5", "fractions.Fraction(1, 2)"],
    ["0.1"],
    ["decimal.Decimal('0.1')", "fractions.Fraction(1, 10)"],
    ["0", "-0.0"],
    ["float('nan')", "-float('nan')"],
    ["10**9999"],
    ["10**9999 + 1"],
    ["[0, 1]", "range(2)", "iter((0, 1))", "(it for it in [False, True])"],
    ["[1, 0]"],
    ["(0, 1)", "collections.namedtuple('Pair', 'a b')(0, 1)"],
    ["['0, 1']"],
    ["set('abcdefgh')", "frozenset('hgfedcba')", "dict.fromkeys('abcdefgh').keys()"],
    ["{'a': 1, 'b': 1}", "{'b': 1, 'a': 1}", "collections.Counter('ba')"],
    ["{'a': 1, 'b': 2}"],
    ["[[0] * 99] * 2", "[[0] * 99, [0] * 99]"],
    ["[[1], [2]]", "reused([1], [2])", "[iter([1]), iter([2])]"],
    ["[[3], [2]]", "reused([3], [2])"],
    ["{Plain(1), Plain(2)}", "{Plain(2), Plain(1)}"],
    ["Plain(1)"],
    ["Plain(2)"],
    ["Plain(itertools.cycle([1]))"],
    ["Slotted(1)"],
    ["Slotted(2)"],
    ["Record(1)", "Record(1, note=5)"],
    ["Record(2)"],
    ["ring(1, 2, 3, 4)", "ring(1, 4, 3, 2)"],
    ["ring(1, 2, 3, 5)"],
    ["doubled(99, 1)"],
    ["doubled(99, 2)"],
    ["datetime.timedelta(1)", "datetime.timedelta(hours=24)"],
    ["datetime.timedelta(2)"],
    ["print('a')", "__import__('os').system('echo a') or None"],
    ["print('b')"],
    ["print('b', end='')"],
    ["None"],
]

ARRAYS = [
    ["numpy.arange(5000)", "numpy.arange(5000.0)", "list(range(5000))"],
    ["numpy.where(numpy.arange(5000) == 2500, 0, numpy.arange(5000))"],
    ["numpy.arange(5000).reshape(50, 100)", "numpy.arange(5000).reshape(50, 100).copy('F')"],
    ["numpy.float32(1)", "numpy.int8(1)", "numpy.bool_(True)", "1"],
    ["pandas.DataFrame({'a': range(999)})", "pandas.DataFrame({'a': numpy.arange(999.0)})"],
    ["pandas.DataFrame({'a': range(999)}).replace(500, 0)"],
    ["pandas.DataFrame({'b': range(999)})"],
    ["pandas.Series(range(999))"],
    ["pandas.Series(range(999), index=range(1, 1000))"],
    ["pandas.Series(pandas.to_datetime([1]))"],
    ["pandas.Series(pandas.to_datetime([2]))"],
]


class Answers(WorkerTest):
    def check(self, rows: list[list[str]], imports: str = "") -> None:
        expressions = [it for row in rows for it in row]
        source = f"{imports}{HELPERS}\ndef make(n): return [n]\n"
        source += f"def f(box): return eval({expressions!r}[box.pop()])"
        workers = [
            self.load(source, warm_ups=[], environment={"PYTHONHASHSEED": it}) for it in "12"
        ]
        seen: dict[str, str] = {}
        for row in rows:
            with self.subTest(row):
                digests = {
                    worker.measure("marked", expressions.index(it), answer=True)["answer"]
                    for it in row
                    for worker in workers
                }
                self.assertEqual(len(digests), 1)
                self.assertEqual(seen.setdefault(digests.pop(), row[0]), row[0])

    def test_values(self) -> None:
        self.check(VALUES)

    @unittest.skipUnless(importlib.util.find_spec("pandas"), "pandas is not installed")
    def test_arrays_and_tables(self) -> None:
        self.check(ARRAYS, "import numpy, pandas")

    def test_a_long_chain_is_compared_to_its_end(self) -> None:
        worker = self.load(f"{HELPERS}\ndef f(n): return chain(50_000, n)", warm_ups=[])
        first, second = (worker.measure("marked", it, answer=True)["answer"] for it in (1, 2))
        self.assertNotEqual(first, second)

    def answer(self, body: str) -> str:
        source = f"def make(n): return list(range(n, 0, -1))\ndef f(values): {body}"
        reply = self.load(source).measure("time", 30, answer=True, output=str(self.folder / "out"))
        return str(reply["answer"])

    def test_what_a_function_makes_of_its_input_is_part_of_its_answer(self) -> None:
        self.assertEqual(self.answer("values.sort()"), self.answer("values.reverse()"))
        self.assertNotEqual(self.answer("values.sort()"), self.answer("values[:] = [0] * 30"))
        self.assertNotEqual(self.answer("values.sort(); return 30"), self.answer("return 30"))

    def test_a_result_may_be_made_in_place_or_in_a_copy(self) -> None:
        in_place = self.answer("values.sort(); return values")
        self.assertEqual(in_place, self.answer("return sorted(values)"))

    def test_the_text_has_an_item_on_each_line(self) -> None:
        self.answer("print('hello'); return values")
        items = [f"    {it}" for it in range(30, 0, -1)]
        expected = ["result:", "  list #1 of 30:", *items, "printed:", "  hello"]
        self.assertEqual((self.folder / "out").read_text().splitlines(), expected)
