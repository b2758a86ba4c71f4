"""Put a call between two calls of getppid, at which valgrind writes out its counts."""

from __future__ import annotations

import functools
import gc
import os
from time import perf_counter
from typing import Any, Callable

from . import instrumentation, system
from .subject import Call, Point, Subject


def count_call(subject: Subject, point: Point, request: dict[str, Any]) -> dict[str, Any] | None:
    """Make the input and mark the call. The reply also has the seconds that the input took."""
    if request["has_slow_input"]:
        instrumentation.instrument(False)
    start = perf_counter()
    call = subject.prepare(point)
    input_seconds = perf_counter() - start
    reply = count(all_work, call) if request["leaves_work"] else mark_call(call)
    return reply and {**reply, "input_seconds": input_seconds}


def mark_call(call: Call) -> dict[str, Any] | None:
    """Mark the bare call. Return the reply, or None if the call turns out to leave work."""
    reply = count(bare_call, call)
    if call.is_unfinished():
        call.finish()
        return None
    return reply


def bare_call(call: Call) -> None:
    function, argument, mark = call.function, call.argument, os.getppid
    mark()
    result = function(argument)
    mark()
    call.result = result


def all_work(call: Call) -> None:
    """Also mark the work that the call leaves. Looking for that adds instructions of ours."""
    function, argument, mark = call.function, call.argument, os.getppid
    mark()
    call.result = function(argument)
    call.finish()
    mark()


def count(marked: Callable[[Call], None], call: Call) -> dict[str, Any]:
    gc.disable()
    faults = system.page_faults_of_children()
    # Callgrind gives the wrong name to a C function whose start it missed. A call through C, as
    # `partial` makes, starts the interpreter's loop anew.
    through_c = functools.partial(marked, call)
    instrumentation.collect(True)
    through_c()
    instrumentation.collect(False)
    # Every process has page faults, and they are added to its parent's when it ends.
    has_children = call.background.old_children or system.page_faults_of_children() > faults
    # Nothing switches instrumentation on in a program that the call starts.
    if instrumentation.is_controlled() and has_children:
        return {"process": os.getpid(), "incomplete": "it starts other processes"}
    return {"process": os.getpid()}
