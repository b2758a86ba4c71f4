"""thetalab as an entrant."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from racing import machine
from racing.binary import output_of
from racing.model import Entrant, Run

Report = dict[str, Any]
"""What `thetalab solve --json` printed."""


@dataclass(frozen=True)
class Track:
    """Where one problem's races are run."""

    thetalab: Path
    problem: str
    folder: Path
    """For inputs and outputs; removed afterwards."""

    def generate(self, *flags: str, size: int, seed: int = 1) -> Path:
        """A new file with the output of `thetalab generate`."""
        path = self.folder / f"input-{len(list(self.folder.iterdir()))}.txt"
        command = ["generate", self.problem, "--size", str(size), "--seed", str(seed), *flags]
        path.write_text(output_of(self.thetalab, *command), encoding="utf-8")
        return path

    def solve(
        self,
        *arguments: str | Path,
        answer: Callable[[Report], object],
        variant: str = "auto",
        threads: int = 1,
        simd: str | None = None,
    ) -> Entrant:
        """`thetalab solve` in a fresh process. `answer` is called off the clock.

        It is held to AVX2 unless `simd` names another instruction set.
        """
        simd = simd or machine.ordinary_instruction_set()
        command = [self.thetalab, "solve", self.problem, *arguments, "--json"]
        command += ["--variant", variant, "--threads", str(threads)]
        name = f"`{variant}`"
        unavailable = None
        if simd:
            command += ["--simd", simd]
            name += f", {simd}"
            if simd not in machine.instruction_sets():
                unavailable = f"needs {simd}"
        if threads > 1:
            name += f", {threads} threads"
            if threads > machine.cores():
                unavailable = f"needs {threads} cores"

        def run() -> Run:
            start = time.perf_counter()
            output = output_of(*command)
            process_seconds = time.perf_counter() - start
            report = json.loads(output)
            peak = report.get("peak_heap_bytes")
            return Run(report["seconds"], answer(report), process_seconds, peak)

        return Entrant(name, run, unavailable, threads)
