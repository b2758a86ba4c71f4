"""Bytecodes are counted exactly, and only those of the call."""

from __future__ import annotations

import dis
from typing import Any

from support import Worker, WorkerTest

SUBJECTS = """
    import asyncio, heapq, sys, threading
    sys.setrecursionlimit(10_000)

    def leaf(i):
        return i + i

    def loop(n):
        for i in range(n):
            leaf(i)

    def deep(n):
        return n and deep(n - 1)

    def generator(n):
        for i in range(n):
            yield leaf(i)

    async def coroutine(n):
        loop(n)

    def threads(n):
        for _ in range(3):
            threading.Thread(target=loop, args=[n]).start()

    def fail(i):
        raise ValueError(leaf(i))

    def catches(n):
        for i in range(n):
            try:
                fail(i)
            except ValueError:
                pass

    merged = lambda n: heapq.merge(range(n), range(n))
    in_c = range
"""
COMPARING = """\
import bisect, heapq, random
from heapq import heappush as push

def shuffled(n):
    return random.Random(n).sample(range(n), n)

def negated(value):
    return -value

def by_function(values):
    size = len(values) + len(values)
    return sorted(values, key=negated, reverse=True)

def by_method(values):
    values.sort()

def fill_heap(values):
    heap = []
    for value in sorted(range(len(values)), reverse=True):
        push(heap, value)

def search(values):
    for value in values:
        bisect.bisect(range(len(values)), value)

def depends_on_the_results(values):
    pairs = [(value % 3, value) for value in values]
    stable = [pair for rest in (2, 1, 0) for pair in pairs if pair[0] == rest]
    assert sorted(pairs, key=lambda pair: pair[0], reverse=True) == stable
    assert heapq.nsmallest(3, values) == [0, 1, 2]
    assert bisect.bisect_left(sorted(values), 7) == 7
"""
# These set a frame up, and Python reports no event for them.
SILENT = {"RESUME"}
LEAF = sum(it.opname not in SILENT for it in dis.get_instructions(lambda i: i + i))


def by_name(reply: dict[str, Any]) -> dict[str, Any]:
    return {it["function"]: it for it in reply["functions"]}


class Bytecodes(WorkerTest):
    def worker(self, name: str) -> Worker:
        self.write("subjects.py", SUBJECTS)
        return self.start(f"subjects.py:{name}")

    def test_each_function_has_its_own_count(self) -> None:
        reply = self.worker("loop").measure("bytecodes", 100)
        loop, leaf = reply["functions"]
        self.assertEqual((leaf["own"], leaf["inclusive"]), (100 * LEAF, 100 * LEAF))
        self.assertEqual((loop["calls"], leaf["calls"]), (1, 100))
        self.assertEqual((loop["callees"], leaf["callees"]), ([1], []))
        self.assertEqual(loop["inclusive"], loop["own"] + leaf["own"])
        self.assertEqual(reply["metrics"], {"bytecodes": loop["inclusive"]})
        self.assertEqual(loop["line"], {"number": 10})

    def test_linear_work_has_exactly_linear_counts(self) -> None:
        for name in ("loop", "deep", "generator", "coroutine", "catches", "merged"):
            with self.subTest(name):
                worker = self.worker(name)
                replies = [worker.measure("bytecodes", n) for n in (1000, 2000, 3000, 1000)]
                first, second, third, again = (it["metrics"]["bytecodes"] for it in replies)
                self.assertGreater(second - first, 1000)
                self.assertEqual((third - second, again), (second - first, first))

    def test_a_recursion_is_one_call(self) -> None:
        (deep,) = self.worker("deep").measure("bytecodes", 9000)["functions"]
        self.assertEqual((deep["calls"], deep["inclusive"]), (1, deep["own"]))

    def test_what_finishes_a_lazy_result_is_left_out(self) -> None:
        for name, others in [("generator", {"leaf"}), ("coroutine", {"loop", "leaf"})]:
            functions = by_name(self.worker(name).measure("bytecodes", 50))
            self.assertEqual(set(functions), {name, *others})
            self.assertEqual(functions["leaf"]["own"], 50 * LEAF)

    def test_threads_are_counted(self) -> None:
        functions = by_name(self.worker("threads").measure("bytecodes", 20_000))
        loop, leaf = functions["loop"], functions["leaf"]
        self.assertEqual((loop["calls"], leaf["own"]), (3, 60_000 * LEAF))
        self.assertEqual(loop["inclusive"], loop["own"] + leaf["own"])

    def test_a_function_in_c_has_none(self) -> None:
        reply = self.worker("in_c").measure("bytecodes", 50)
        self.assertEqual(reply, {"metrics": {"bytecodes": 0}, "functions": []})

    def comparing(self, name: str) -> Worker:
        self.write("comparing.py", COMPARING)
        return self.start(f"comparing.py:{name}", "comparing.py:shuffled")

    def test_the_logarithm_of_a_built_in_is_counted_on_the_line_that_calls_it(self) -> None:
        for name, line in [
            ("by_function", {"number": 12, "builtin": "list.sort"}),
            ("by_method", {"number": 15, "builtin": "list.sort"}),
            ("fill_heap", {"number": 20, "builtin": "heapq.heappush"}),
            ("search", {"number": 24, "builtin": "bisect.bisect_right"}),
        ]:
            with self.subTest(name):
                worker = self.comparing(name)
                small, large = (by_name(worker.measure("bytecodes", n))[name] for n in (32, 1024))
                # The logarithm doubles between these sizes.
                self.assertGreater(large["own"] / 1024, 1.4 * small["own"] / 32)
                self.assertEqual((large["line"], large["calls"]), (line, 1))

    def test_a_key_is_called_by_the_function_that_sorts(self) -> None:
        reply = self.comparing("by_function").measure("bytecodes", 100)
        sorts, key = reply["functions"]
        self.assertEqual((sorts["callees"], key["calls"]), ([1], 100))
        self.assertEqual(sorts["inclusive"], sorts["own"] + key["own"])

    def test_stand_ins_give_the_same_results(self) -> None:
        reply = self.comparing("depends_on_the_results").measure("bytecodes", 100)
        self.assertGreater(reply["metrics"]["bytecodes"], 0)

    def test_the_call_is_announced(self) -> None:
        worker = self.load("import os\ndef f(n): log(n, os.path.exists('calling'))")
        worker.measure("bytecodes", 50, calling=str(self.folder / "calling"))
        self.assertEqual(self.logged(50), ["True"])
        self.assertFalse((self.folder / "calling").exists())
