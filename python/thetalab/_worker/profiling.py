"""Find the Python functions of one call, and who calls whom. Built-ins count as their caller.

The times here include the profiler's own. `shares` replaces them if the call can be sampled.
"""

from __future__ import annotations

import cProfile
import gc
from types import CodeType
from typing import Any

from . import is_ours
from .accounting import now
from .functions import describe, line_starts
from .places import as_dumped
from .subject import Call


def profile_call(call: Call) -> tuple[list[dict[str, Any]], float]:
    """The functions, and the seconds that the call took under the profiler."""
    gc.disable()
    start = now()
    profiler = cProfile.Profile(builtins=False)
    # From Python 3.14, this argument's default overrides the one above.
    profiler.enable(builtins=False)
    try:
        call.result = call.function(call.argument)
    finally:
        profiler.disable()
    if call.is_unfinished():
        profiler.enable(builtins=False)
        try:
            call.finish()
        finally:
            profiler.disable()
    seconds = now() - start

    entries: list[Any] = [
        entry
        for entry in profiler.getstats()
        if isinstance(entry.code, CodeType) and not is_ours(entry.code.co_filename)
    ]
    index = {id(entry.code): number for number, entry in enumerate(entries)}
    functions = [
        {
            **describe(entry.code),
            "span": span(entry.code),
            "calls": entry.callcount - entry.reccallcount,
            "own": entry.inlinetime,
            "inclusive": entry.totaltime,
            "callees": [index[id(it.code)] for it in entry.calls or [] if id(it.code) in index],
        }
        for entry in entries
    ]
    return functions, seconds


def span(code: CodeType) -> tuple[str, str, int, int]:
    """What samples know a function by: its file, its name, and its first and last lines."""
    last = max(line_starts(code).values(), default=code.co_firstlineno)
    return as_dumped(code.co_filename), as_dumped(code.co_name), code.co_firstlineno, last
