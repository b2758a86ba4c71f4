"""Finds, builds and calls the thetalab binary."""

import json
import shlex
import subprocess
from pathlib import Path

from racing.errors import RaceError

WORKSPACE = Path(__file__).resolve().parents[2]


def output_of(*command: str | Path) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise RaceError(f"`{shlex.join(words)}` exited {done.returncode}:\n{done.stderr.strip()}")
    return done.stdout


def given(path: Path) -> Path:
    if not path.is_file():
        raise RaceError(f"--bin is '{path}', which is not a file; omit it to build this checkout")
    return path.resolve()


def build(package: str = "thetalab", example: str | None = None) -> Path:
    """A release binary of this checkout, wherever cargo puts it."""
    command = ["cargo", "build", "--release", "--locked", "--package", package]
    command += ["--example", example] if example else []
    command += ["--message-format", "json-render-diagnostics"]
    done = subprocess.run(command, cwd=WORKSPACE, stdout=subprocess.PIPE, check=False)
    for line in done.stdout.splitlines():
        if executable := json.loads(line).get("executable"):
            return Path(executable)
    advice = "" if example else ", or name a binary with --bin"
    raise RaceError(f"cargo could not build {example or package}; fix the build{advice}")


def version(thetalab: Path) -> str:
    return output_of(thetalab, "--version").strip()
