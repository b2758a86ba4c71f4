"""The race's own arithmetic, on entrants with made-up times. In scripts/: `python3 -m unittest`."""

import unittest
from dataclasses import replace

from racing import Entrant, Race, Row, Run, table
from racing.errors import Disagreement
from racing.limits import Limit, Rates
from racing.timing import Result, run_race


def scripted(*seconds: float, answers: tuple[int, ...] = (), peak: int = 100) -> Entrant:
    answers = answers or (7,) * len(seconds)
    runs = (Run(time, answer, None, peak) for time, answer in zip(seconds, answers, strict=True))
    return Entrant("scripted", lambda: next(runs))


def results(*rows: Row) -> list[Result]:
    return run_race(Race("a workload", rows, rounds=2))


class RaceTest(unittest.TestCase):
    def test_best_times_are_compared_and_a_shared_peer_runs_once_a_round(self) -> None:
        peer = scripted(9, 8)
        fast, slow = results(Row(scripted(2, 3), peer, 4), Row(scripted(5, 4), peer, 4))
        self.assertEqual((fast.ratio, fast.met, slow.ratio, slow.met), (4, True, 2, False))
        self.assertIn("| 2× | 4× | **missed** |", table.page([("sums", slow)], "thetalab 0"))

    def test_the_summary_has_the_first_entrant_and_its_fastest_peer(self) -> None:
        ours, slow, fast = scripted(2, 2), scripted(9, 9), replace(scripted(6, 6), name="fast")
        rows = [Row(ours, slow), Row(ours, fast), Row(scripted(5, 5), fast)]
        race = Race("a workload", rows, rounds=2, caveat="unlike")
        summary = list(table.summary([("sums", result) for result in run_race(race)]))
        self.assertEqual(summary, [["sums", "a workload", "2 s", "fast", "6 s", "3×", "unlike"]])

    def test_a_limit_is_the_sum_of_arithmetic_and_fresh_memory(self) -> None:
        limit = Limit(multiply_adds=30, fresh_bytes=8, rates=Rates(multiply_adds=10, fresh_bytes=8))
        for seconds, ending in [(5, "5 s | 1.25× | yes |"), (6, "6 s | 1.5× | **no** |")]:
            race = Race("a workload", [Row(scripted(seconds), scripted(9))], 1, limit=limit)
            lines = table.beside_limits([("sums", result) for result in run_race(race)])
            self.assertIn(f"| a workload | 3 s | 1 s | 4 s | {ending}", lines)

    def test_a_gain_above_the_number_of_threads_repeats_the_race(self) -> None:
        (result,) = results(Row(replace(scripted(2, 2, 2, 2), threads=2), scripted(9, 8, 7, 3)))
        self.assertEqual((result.ratio, result.rounds, result.disturbed), (1.5, 4, False))

    def test_a_race_that_stays_disturbed_meets_no_target(self) -> None:
        (result,) = results(Row(replace(scripted(*[1] * 6), threads=2), scripted(*[3] * 6), 1.6))
        self.assertEqual((result.met, table.outcome(result)), (None, "**disturbed**"))

    def test_a_wrong_answer_in_any_round_fails_the_race(self) -> None:
        with self.assertRaisesRegex(Disagreement, "answered 8"):
            results(Row(scripted(1, 1, answers=(7, 8)), scripted(2, 2)))

    def test_speed_does_not_make_up_for_memory(self) -> None:
        row = Row(scripted(1, 1, peak=64), scripted(9, 9), target=2, memory_target_bytes=64)
        self.assertIs(results(row)[0].met, False)

    def test_a_time_too_short_to_compare_meets_the_target(self) -> None:
        row = Row(scripted(1, 1), scripted(1, 1), target=2, met_under_seconds=1.5)
        self.assertIs(results(row)[0].met, True)

    def test_a_row_that_the_machine_cannot_run_says_why(self) -> None:
        absent = Entrant("wide", lambda: self.fail("it was run"), unavailable="needs avx512")
        (result,) = results(Row(absent, scripted(1, 1), target=2))
        self.assertEqual((result.met, table.outcome(result)), (None, "not run: needs avx512"))
