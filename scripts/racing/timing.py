"""Runs a race: entrants take turns, and every round's answers are checked."""

import reprlib
from dataclasses import dataclass, replace

from racing.errors import Disagreement
from racing.model import Entrant, Race, Row, Run

MOST_REPEATS = 2
"""How often a disturbed race is run again."""


@dataclass(frozen=True)
class Result:
    """A row's best times, or none if this machine cannot run it."""

    race: Race
    row: Row
    rounds: int
    ours: Run | None
    peer: Run | None

    @property
    def ratio(self) -> float | None:
        if self.ours is None or self.peer is None:
            return None
        return self.peer.seconds / max(self.ours.seconds, 1e-9)

    @property
    def disturbed(self) -> bool:
        """Whether threads gained more than their number, so something slowed the single one."""
        threads = self.row.ours.threads / self.row.peer.threads
        return threads > 1 and self.ratio is not None and self.ratio > threads

    @property
    def met(self) -> bool | None:
        """Whether every target of the row was met; none if it has none, or no sound ratio."""
        if self.ours is None or self.ratio is None or self.disturbed:
            return None
        checks = []
        if self.row.target is not None:
            too_short = self.ours.seconds < self.row.met_under_seconds
            checks.append(too_short or self.ratio >= self.row.target)
        if self.row.time_target_seconds is not None:
            checks.append(self.ours.seconds < self.row.time_target_seconds)
        if self.row.memory_target_bytes is not None:
            peak = self.ours.peak_heap_bytes
            checks.append(peak is not None and peak < self.row.memory_target_bytes)
        return all(checks) if checks else None


def best_of(runs: list[Run]) -> Run:
    """The least times and the greatest peak."""
    process_seconds = [run.process_seconds for run in runs if run.process_seconds is not None]
    peaks = [run.peak_heap_bytes for run in runs if run.peak_heap_bytes is not None]
    seconds = min(run.seconds for run in runs)
    return Run(seconds, None, min(process_seconds, default=None), max(peaks, default=None))


def check(race: Race, row: Row, ours: object, peer: object) -> None:
    if not row.agree(ours, peer):
        raise Disagreement(
            f"on {race.workload}, {row.ours.name} answered {reprlib.repr(ours)} "
            f"and {row.peer.name} answered {reprlib.repr(peer)}"
        )


def run_round(race: Race, rows: list[Row], runs: dict[Entrant, list[Run]]) -> None:
    latest = {entrant: entrant.run() for entrant in runs}
    for row in rows:
        check(race, row, latest[row.ours].answer, latest[row.peer].answer)
    for entrant, run in latest.items():
        # An answer can be a large matrix, so only one round's are kept.
        runs[entrant].append(replace(run, answer=None))


def run_race(race: Race, rounds: int | None = None) -> list[Result]:
    """A repeat is of the whole race, so that every entrant's best is of as many runs."""
    rounds = rounds or race.rounds
    rows = [row for row in race.rows if not (row.ours.unavailable or row.peer.unavailable)]
    runs: dict[Entrant, list[Run]] = {who: [] for row in rows for who in (row.peer, row.ours)}
    for attempt in range(1, MOST_REPEATS + 2):
        for _ in range(rounds):
            run_round(race, rows, runs)
        best = {entrant: best_of(its_runs) for entrant, its_runs in runs.items()}
        results = [
            Result(race, row, attempt * rounds, best.get(row.ours), best.get(row.peer))
            for row in race.rows
        ]
        if not any(result.disturbed for result in results):
            break
    return results
