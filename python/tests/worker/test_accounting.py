"""A timed call comes with the system's account of it."""

from __future__ import annotations

import sys
import unittest
from unittest import mock

from support import SOURCE, WorkerTest

sys.path.insert(0, str(SOURCE))
from thetalab_worker.accounting import Usage, clock_and_queue, metrics, on_an_idle_machine  # noqa: E402

START = Usage(clock=0, user=0, kernel=0, page_faults=0, voluntary_switches=0, running=0, queued=0)
# In 8 s, this computed for 2 s and stood in line for a core for 1 s.
END = Usage(clock=8, user=1.5, kernel=0.5, page_faults=7, voluntary_switches=3, running=2, queued=1)


class Arithmetic(unittest.TestCase):
    def test_waiting_leaves_out_the_wait_for_a_core(self) -> None:
        self.assertEqual(
            metrics(START, END, 8),
            {"cpu_seconds": 1.5, "kernel_seconds": 0.5, "waiting_seconds": 5, "page_faults": 7},
        )

    def test_a_call_that_never_gave_up_its_core_did_not_wait(self) -> None:
        end = END._replace(voluntary_switches=0, queued=None)
        self.assertEqual(metrics(START, end, 8)["waiting_seconds"], 0)

    def test_what_cannot_be_told_is_left_out(self) -> None:
        for end in (END._replace(queued=None), END._replace(running=0.1)):
            self.assertNotIn("waiting_seconds", metrics(START, end, 8))
        self.assertNotIn("kernel_seconds", metrics(START, END, 0.001))

    def test_a_time_loses_its_wait_for_a_core_unless_other_threads_worked(self) -> None:
        self.assertEqual(on_an_idle_machine(START, END, 8), 7)
        self.assertEqual(on_an_idle_machine(START, END, 6), 6)
        for end in (END._replace(queued=None), END._replace(running=0.1)):
            self.assertEqual(on_an_idle_machine(START, end, 8), 8)

    def test_the_clock_is_read_even_if_every_reading_waits_for_a_core(self) -> None:
        with mock.patch("thetalab_worker.accounting.queued_seconds", side_effect=range(100)):
            self.assertLess(clock_and_queue()[1], 10)


@unittest.skipUnless(sys.platform == "linux", "the figures come from /proc")
class Replies(WorkerTest):
    def test_the_working_set_is_the_input_and_the_peak_of_the_call(self) -> None:
        worker = self.load("""
            def make(n):
                return b"x" * n
            def f(text):
                return len(text * 2)
        """)
        size = 40 * 2**20
        told = worker.measure("time", size)["metrics"]
        self.assertAlmostEqual(told["working_set_bytes"] / size, 3, delta=0.2)
        self.assertGreater(told["page_faults"], 0)
        self.assertLess(worker.measure("time", 10)["metrics"]["working_set_bytes"], size / 10)
