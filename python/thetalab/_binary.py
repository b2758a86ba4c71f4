"""Find and run the `thetalab` binary."""

from __future__ import annotations

import contextlib
import functools
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Iterator

from . import _processes
from ._errors import MeasurementError

NAME = "thetalab.exe" if os.name == "nt" else "thetalab"
# For working on this package from its source tree, where no binary is installed beside it.
CHOSEN = os.environ.get("THETALAB_BINARY")
# The binary's advice names these flags, which are keyword arguments here.
KEYWORDS = "sizes|budget|timeout|input|sample|worst|time|space"
FLAG = re.compile(rf"(?<![\w-])--({KEYWORDS})(?![\w-])( <[A-Z]+>)?")
EVIDENCE_FLAG = re.compile(r"(?<![\w-])--(instructions|clock)(?![\w-])")


@functools.lru_cache(maxsize=None)
def find() -> Path:
    """The binary of this very installation, whatever is on the PATH."""
    from importlib import metadata

    candidates = [Path(CHOSEN)] if CHOSEN else []
    # `pip install --target` puts it beside the package, and records another place.
    candidates.append(Path(__file__).parent.parent / "bin" / NAME)
    with contextlib.suppress(metadata.PackageNotFoundError):
        recorded = metadata.files("thetalab") or []
        candidates += [Path(str(it.locate())) for it in recorded if it.name == NAME]
    for candidate in candidates:
        if candidate.is_file():
            return candidate.resolve()
    raise MeasurementError("The thetalab binary is missing. Install the package again with pip.")


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="thetalab-") as folder:
        yield Path(folder).resolve()


def run(arguments: list[str], scratch: Path) -> _processes.Ended:
    return _processes.run([str(find()), *arguments], scratch)


def in_python_terms(text: str) -> str:
    return EVIDENCE_FLAG.sub(r'evidence="\1"', FLAG.sub(r"\1=", text))


def complaint(ended: _processes.Ended, scratch: Path) -> str:
    """What the binary has said on standard error, less what only a command line can act on."""
    said = ended.stderr.partition("\nFor more information")[0].partition("\nUsage:")[0]
    lines = [it for it in said.splitlines() if str(scratch) not in it]
    text = re.sub(r"^(thetalab|error): ", "", "\n".join(lines).strip(), flags=re.MULTILINE)
    return in_python_terms(text) or f"The thetalab binary ended with status {ended.code}."
