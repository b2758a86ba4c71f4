"""Describe a Python function as thetalab's replies do."""

from __future__ import annotations

import dis
from types import CodeType

from .loading import LIBRARY


def describe(code: CodeType) -> dict[str, object]:
    return {
        "function": getattr(code, "co_qualname", code.co_name),
        "location": f"{code.co_filename}:{code.co_firstlineno}",
        "system": is_system(code),
    }


def is_system(code: CodeType) -> bool:
    file = code.co_filename
    return file.startswith(("<", str(LIBRARY))) and "-packages" not in file


def line_starts(code: CodeType) -> dict[int, int]:
    """The number of each line, by the offsets at which its runs of bytecodes start."""
    return {offset: line for offset, line in dis.findlinestarts(code) if line}
