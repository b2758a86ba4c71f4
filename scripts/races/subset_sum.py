"""`auto` against the fastest peer on each of three families."""

import itertools
import json
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from racing import Entrant, Race, Report, Row, Run, Track, binary, machine, peers, timed

TOO_SHORT_SECONDS = 0.2e-3
DENSE_SEEDS = (1, 2, 3)
MKNAPSACK = peers.SCRIPTS / "time_mknapsack.py"
MKNAPSACK_NUMPY = "numpy==1.26.4"


@dataclass(frozen=True)
class Instance:
    path: Path
    items: list[int]
    target: int

    def is_solved(self, report: Report) -> bool:
        return bool(report["found"]) and self.target == sum(
            self.items[index] for index in report["indices"]
        )


def generate(track: Track, family: str, size: int, seed: int = 1) -> Instance:
    path = track.generate("--family", family, size=size, seed=seed)
    lines = path.read_text(encoding="utf-8").splitlines()
    target = int(lines.pop(0).split()[-1]) if lines[0].startswith("#") else None
    items = [int(line) for line in lines]
    return Instance(path, items, sum(items) // 2 if target is None else target)


def auto(track: Track, instance: Instance, threads: int = 1, simd: str | None = None) -> Entrant:
    flag = f"--target={instance.target}"
    return track.solve(instance.path, flag, answer=instance.is_solved, threads=threads, simd=simd)


def auto_when_warm(instance: Instance) -> Entrant:
    program = binary.build("thetalab-subset-sum", example="time_warm")
    command: list[str | Path] = [program, instance.path, str(instance.target), *machine.held_to()]
    name = ", ".join(["`auto`", *machine.held_to(), "warm"])
    return reporting_a_sum(name, command, instance)


def reporting_a_sum(name: str, command: Sequence[str | Path], instance: Instance) -> Entrant:
    def run() -> Run:
        report = json.loads(binary.output_of(*command))
        return Run(report["seconds"], report["sum"] == instance.target)

    return Entrant(name, run)


def mknapsack(instance: Instance) -> Entrant:
    script = [MKNAPSACK, peers.set_aside(MKNAPSACK_NUMPY), instance.path]
    return reporting_a_sum("mknapsack", [sys.executable, *script, str(instance.target)], instance)


def cp_sat(instance: Instance) -> Entrant:
    model = cp_model.CpModel()
    taken = [model.new_bool_var(f"x{index}") for index in range(len(instance.items))]
    model.add(cp_model.LinearExpr.weighted_sum(taken, instance.items) == instance.target)

    def run() -> Run:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        start = time.perf_counter()
        status = solver.solve(model)
        seconds = time.perf_counter() - start
        verdicts = {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}
        return Run(seconds, verdicts.get(status))

    return Entrant("OR-Tools CP-SAT", run)


def sorted_sums(items: list[int]) -> NDArray[numpy.int64]:
    sums = numpy.zeros(1 << len(items), dtype=numpy.int64)
    for done, item in enumerate(items):
        numpy.add(sums[: 1 << done], item, out=sums[1 << done : 2 << done])
    sums.sort()
    return sums


def meet_in_the_middle(instance: Instance) -> bool:
    half = len(instance.items) // 2
    front = sorted_sums(instance.items[:half])
    # Searching for sorted keys is several times faster than for shuffled ones.
    wanted = instance.target - sorted_sums(instance.items[half:])[::-1]
    places = numpy.searchsorted(front, wanted)
    return bool((front.take(places, mode="clip") == wanted).any())


def row(ours: Entrant, peer: Entrant, target: float) -> Row:
    return Row(ours, peer, target=target, met_under_seconds=TOO_SHORT_SECONDS)


def races(track: Track) -> Iterator[Race]:
    for seed in DENSE_SEEDS:
        dense = generate(track, "dense", 2000, seed)
        peer = mknapsack(dense)
        rows = [Row(auto_when_warm(dense), peer, target=1.5), Row(auto(track, dense), peer)]
        note = "mknapsack is timed warm, and varies widely from list to list." if seed == 1 else ""
        caveat = "one of very many solutions is found in a small core, with no table"
        yield Race(f"dense: 2000 items up to 10^5, seed {seed}", rows, note=note, caveat=caveat)

    gap = generate(track, "gap", 2000)
    rows = [row(auto(track, gap), cp_sat(gap), 2)]
    note = "CP-SAT's model is built off the clock."
    caveat = "a presolve does all the work: remainders rule the target out"
    yield Race("gap: 2000 items, all but one divisible by 3", rows, note=note, caveat=caveat)

    # Some such lists have a solution, which would end our search early.
    lists = (generate(track, "sparse", 44, seed) for seed in itertools.count(1))
    sparse = next(instance for instance in lists if not meet_in_the_middle(instance))
    peer = timed("numpy meet-in-the-middle", lambda: meet_in_the_middle(sparse))
    ours = auto(track, sparse)
    rows = [
        row(ours, peer, 4),
        Row(auto(track, sparse, simd="avx512"), peer),
        Row(auto(track, sparse, threads=2), ours),
    ]
    yield Race("sparse: 44 items of 44 bits, no solution", rows)
