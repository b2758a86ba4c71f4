"""A line of a function, as a sample names it."""

from __future__ import annotations

from types import FrameType
from typing import Iterator, NamedTuple


class Place(NamedTuple):
    file: str
    function: str
    line: int


def as_dumped(name: str) -> str:
    """The name as `faulthandler` writes it."""
    return name.encode("ascii", "backslashreplace").decode()


def place_of(frame: FrameType) -> Place:
    code = frame.f_code
    return Place(as_dumped(code.co_filename), as_dumped(code.co_name), frame.f_lineno or 0)


def callers(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back
