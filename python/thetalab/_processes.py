"""Run a program on the caller's behalf, and never leave it running."""

from __future__ import annotations

import os
import sys
from pathlib import Path

# These are bound now, since the test that calls us may have mocked them.
from subprocess import DEVNULL, Popen, TimeoutExpired
from typing import NamedTuple

# With any of these, each new interpreter would start coverage's tracer, and that would be measured.
COVERAGE_VARIABLES = ("COV_CORE_", "COVERAGE_PROCESS_")
SECONDS_TO_CLEAN_UP = 5


class Ended(NamedTuple):
    code: int
    stdout: str
    stderr: str


def environment() -> dict[str, str]:
    """The variables with which a new interpreter is like this one."""
    variables = {
        key: it for key, it in os.environ.items() if not key.startswith(COVERAGE_VARIABLES)
    }
    variables["THETALAB_PYTHON"] = sys.executable
    # The worker has this default, and the survey must find the modules as the worker will.
    variables.setdefault("PYTHONHASHSEED", "0")
    if sys.flags.optimize:
        variables["PYTHONOPTIMIZE"] = str(sys.flags.optimize)
    if sys.dont_write_bytecode:
        variables["PYTHONDONTWRITEBYTECODE"] = "1"
    return variables


def run(command: list[str], scratch: Path, seconds: float | None = None) -> Ended:
    """Output goes through files in `scratch`, since a stray process could hold a pipe open."""
    stdout, stderr = scratch / "stdout", scratch / "stderr"
    with stdout.open("wb") as out, stderr.open("wb") as error:
        process = Popen(command, stdin=DEVNULL, stdout=out, stderr=error, env=environment())
    try:
        process.wait(seconds)
    except TimeoutExpired:
        with stderr.open("a") as file:
            file.write(f"It was stopped after {seconds} s.")
    finally:
        stop(process)
    return Ended(
        code=process.returncode,
        stdout=stdout.read_text("utf-8", "replace"),
        stderr=stderr.read_text("utf-8", "replace"),
    )


def stop(process: Popen[bytes]) -> None:
    """When asked to end, the binary takes its workers and its temporary files with it."""
    process.terminate()
    try:
        process.wait(SECONDS_TO_CLEAN_UP)
    except TimeoutExpired:
        process.kill()
        process.wait()
