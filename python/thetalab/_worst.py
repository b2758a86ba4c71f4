"""What a search for the worst case has found, with no need for the files that it wrote."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# A generator that is drawn from a sample holds all of it, which would drown a test's output.
LONGEST_SHOWN_GENERATOR = 3000


@dataclass(frozen=True)
class Worst:
    """The shape of input on which the function did worst."""

    description: str
    tried: int
    """How many shapes the search tried."""
    crashes_at: int | None
    """The size at which the function fails on this shape, though it works on ordinary input."""
    generator: str = field(repr=False)
    """The source of a function `make(n)` that makes this shape."""
    text: str = field(repr=False)
    """The finding in words."""

    def __str__(self) -> str:
        return self.text


def read_worst(found: dict[str, Any], scratch: Path) -> Worst:
    source = Path(found["generator"].rpartition(":")[0]).read_text("utf-8")
    return Worst(
        description=found["description"],
        tried=found["tried"],
        crashes_at=found["crashes_at"] and int(found["crashes_at"]),
        generator=for_pasting(source),
        text="\n".join(it for it in found["text"].splitlines() if str(scratch) not in it),
    )


def for_pasting(source: str) -> str:
    """The generator's function, with the imports that it uses."""
    head, start, rest = source.partition("def make(")
    imports = [it for it in re.findall(r"^import (\w+)$", head, re.MULTILINE) if f"{it}." in rest]
    lines = [f"import {it}" for it in imports]
    # An adversary works against the function itself, which it loads from a file of ours.
    if "\nfunction = " in head:
        lines.append("function = ...  # the function under test")
    return "\n".join([*lines, start + rest.strip()])


def regression_test(worst: Worst) -> str:
    if len(worst.generator) > LONGEST_SHOWN_GENERATOR:
        return (
            "For a generator of this input, keep the report with pytest's --thetalab-reports=DIR."
        )
    advice = "To test this shape with no search, pass input=make and leave out worst= and sample=:"
    return f"{advice}\n{textwrap.indent(worst.generator, '    ')}"
