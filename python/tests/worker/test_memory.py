"""Space is exact for Python's objects and frames, and close for the rest."""

from __future__ import annotations

import sys
import unittest

from support import WorkerTest

on_linux = unittest.skipUnless(sys.platform == "linux", "resident memory is read on Linux only")


class Memory(WorkerTest):
    def peaks(self, source: str, *sizes: int) -> list[int]:
        worker = self.load(source)
        return [worker.measure("memory", size)["bytes"] for size in sizes]

    def test_constant_space_is_flat_and_positive(self) -> None:
        for source in (
            "def f(n): pass",
            "def f(n): return sum(range(n))",
            "def f(n):\n for i in range(n): print(i)",
            "def f(n):\n for i in range(n): yield i",
            "def make(n): return list(range(n))\ndef f(values): return max(values)",
        ):
            with self.subTest(source):
                peaks = self.peaks(source, 4, 300, 100_000)
                self.assertTrue(0 < min(peaks) <= max(peaks) < 1.05 * min(peaks), peaks)

    def test_a_list_is_counted_exactly_after_it_is_freed(self) -> None:
        # Python 3.15 shares the integers up to 1024, so a smaller length would take no bytes.
        small, large, again = self.peaks("def f(n): len([None] * n)", 2000, 10**6, 2000)
        self.assertEqual((large - small, again), (8 * (10**6 - 2000), small))

    def test_every_frame_counts(self) -> None:
        peaks = self.peaks("def f(n): n > 1 and f(n // 2)", 2**20, 2**24, 2**28)
        self.assertGreater(peaks[1] - peaks[0], 4 * 80)
        self.assertAlmostEqual(peaks[2] - peaks[1], peaks[1] - peaks[0], delta=32)

    @on_linux
    def test_deep_recursion_is_linear_across_both_methods(self) -> None:
        deepest = 256_000 if sys.version_info >= (3, 11) else 12_000
        source = "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return n and 1 + f(n - 1)"
        shallow, deep = self.peaks(source, 2000, deepest)
        self.assertAlmostEqual(deep / deepest / (shallow / 2000), 1, delta=0.25)

    @on_linux
    def test_memory_in_c_counts_even_where_the_input_freed_some(self) -> None:
        source = """
            import ctypes
            libc = ctypes.CDLL(None)
            libc.malloc.restype = ctypes.c_void_p
            def make(n):
                return n, [bytes(50_000) + b"x" for _ in range(400)][-1]
            def f(argument):
                blocks = [ctypes.c_void_p(libc.malloc(50_000)) for _ in range(argument[0])]
                for block in blocks: ctypes.memset(block, 1, 50_000)
                for block in blocks: libc.free(block)
        """
        self.assertAlmostEqual(self.peaks(source, 100)[0], 5e6, delta=5e5)

    @on_linux
    def test_a_mapping_counts_after_it_is_closed(self) -> None:
        source = """
            import mmap
            def f(n):
                with mmap.mmap(-1, n) as pages:
                    for start in range(0, n, 4096): pages[start] = 1
        """
        self.assertAlmostEqual(self.peaks(source, 40_000_000)[0], 4e7, delta=4e6)
