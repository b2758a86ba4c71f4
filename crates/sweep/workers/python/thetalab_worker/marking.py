"""Put a call between two calls of getppid, at which valgrind writes out its counts."""

from __future__ import annotations

import gc
import os

from .subject import Call


def mark_call(call: Call) -> int | None:
    """Mark the bare call. Return the process, or None if the call turns out to leave work."""
    function, argument, mark = call.function, call.argument, os.getppid
    gc.disable()
    mark()
    result = function(argument)
    mark()
    call.result = result
    if call.is_unfinished():
        call.finish()
        return None
    return os.getpid()


def mark_all_work(call: Call) -> int:
    """Mark the call with the work that it leaves. Looking for that adds instructions of ours."""
    function, argument, mark = call.function, call.argument, os.getppid
    gc.disable()
    mark()
    call.result = function(argument)
    call.finish()
    mark()
    return os.getpid()
