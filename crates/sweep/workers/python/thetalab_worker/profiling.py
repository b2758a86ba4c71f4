"""Find what each Python function costs in one call. Built-ins count as their caller."""

from __future__ import annotations

import cProfile
import gc
from types import CodeType
from typing import Any

from . import is_ours
from .functions import describe
from .subject import Call


def profile_call(call: Call) -> list[dict[str, Any]]:
    gc.disable()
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

    entries: list[Any] = [
        entry
        for entry in profiler.getstats()
        if isinstance(entry.code, CodeType) and not is_ours(entry.code.co_filename)
    ]
    index = {id(entry.code): number for number, entry in enumerate(entries)}
    return [
        {
            **describe(entry.code),
            "calls": entry.callcount - entry.reccallcount,
            "own": entry.inlinetime,
            "inclusive": entry.totaltime,
            "callees": [index[id(it.code)] for it in entry.calls or [] if id(it.code) in index],
        }
        for entry in entries
    ]


def total_seconds(functions: list[dict[str, Any]]) -> float:
    return float(sum(function["own"] for function in functions))
