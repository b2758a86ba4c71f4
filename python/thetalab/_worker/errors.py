"""Put a failure of the user's code into words."""

from __future__ import annotations

import contextlib
import functools
import traceback
from pathlib import Path
from types import TracebackType

from . import is_ours

MOST_CHARACTERS = 2000
LONGEST_LINE = 300
# Recursion through more functions than this is cut short instead of being folded.
LONGEST_CYCLE = 12


class Failure(Exception):
    """A failure whose message is ready for the user, and needs no traceback."""


def describe(error: BaseException) -> str:
    if isinstance(error, Failure):
        return str(error)
    chain = [error]
    while (cause := cause_of(chain[0])) is not None and len(chain) < 3:
        chain.insert(0, cause)
    parts = []
    for cause in chain[:-1]:
        parts += [*frames(cause.__traceback__), *message(cause), "", "That led to this:", ""]
    ending = shorten(message(error), MOST_CHARACTERS // 2)
    if isinstance(error, SystemExit):
        ending.append("The code called sys.exit(), but it must return to be measured.")
    room = MOST_CHARACTERS - len("\n".join(ending))
    return "\n".join(shorten(parts + frames(error.__traceback__), room) + ending)


def cause_of(error: BaseException) -> BaseException | None:
    return error.__cause__ if error.__suppress_context__ else error.__context__


def message(error: BaseException) -> list[str]:
    lines = "".join(traceback.format_exception_only(type(error), error)).splitlines()
    # A group says only how many exceptions it holds.
    if type(error).__name__.endswith("ExceptionGroup"):
        for member in getattr(error, "exceptions", ()):
            lines += ["  " + line for line in message(member)]
    return [clip(line) for line in lines]


def frames(trace: TracebackType | None) -> list[str]:
    """The text of each frame, from where the user's code starts."""
    places: list[tuple[str, int, str]] = []
    for frame, line in traceback.walk_tb(trace):
        file, module = frame.f_code.co_filename, str(frame.f_globals.get("__name__"))
        # The worker reaches the user's code through these.
        leads_in = not places and module.startswith(("importlib", "asyncio.", "concurrent."))
        if not (is_ours(file) or leads_in or file.startswith("<frozen importlib")):
            places.append((file, line, frame.f_code.co_name))
    parts = ["Traceback (most recent call last):"] if places else []
    start = 0
    while start < len(places):
        length, repeats = cycle_at(places, start)
        parts += [frame_text(*place) for place in places[start : start + length]]
        if repeats:
            what = "frame repeats" if length == 1 else f"{length} frames repeat"
            parts.append(f"  [the previous {what} {repeats} more times]")
        start += length * (repeats + 1)
    return parts


def cycle_at(places: list[tuple[str, int, str]], start: int) -> tuple[int, int]:
    """The length of the run of frames that starts here, and how often it then repeats."""
    for length in range(1, LONGEST_CYCLE + 1):
        cycle = places[start : start + length]
        end = start + length
        while places[end : end + length] == cycle:
            end += length
        repeats = (end - start) // length - 1
        if repeats >= 2:
            return length, repeats
    return 1, 0


@functools.lru_cache(maxsize=None)
def frame_text(file: str, line: int, function: str) -> str:
    heading = f'  File "{file}", line {line}, in {function}'
    # linecache imports modules as it runs, and the user's files may have taken their names.
    with contextlib.suppress(OSError, IndexError, TypeError, ValueError):
        source = Path(file).read_bytes().splitlines()[line - 1].decode("utf-8", "replace")
        return f"{heading}\n    {clip(source.strip())}"
    return heading


def clip(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "..."


def shorten(parts: list[str], room: int) -> list[str]:
    """Leave out whole parts from the middle, so that the rest has at most `room` characters."""
    if len("\n".join(parts)) <= room:
        return parts
    head = fitting(parts, room // 2)
    tail = fitting(parts[::-1], room // 2)[::-1]
    return [*head, "  [...]", *tail]


def fitting(parts: list[str], room: int) -> list[str]:
    kept = []
    for part in parts:
        room -= len(part) + 1
        if room < 0:
            break
        kept.append(part)
    return kept
