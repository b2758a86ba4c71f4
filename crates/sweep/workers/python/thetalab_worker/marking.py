"""Put a call between two calls of getppid, at which valgrind writes out its counts."""

from __future__ import annotations

import gc
import os
from typing import Any

from . import instrumentation, system
from .subject import Call


def mark_call(call: Call) -> dict[str, Any] | None:
    """Mark the bare call. Return the reply, or None if the call turns out to leave work."""
    function, argument, mark = call.function, call.argument, os.getppid
    gc.disable()
    faults = system.page_faults_of_children()
    instrumentation.start()
    mark()
    result = function(argument)
    mark()
    instrumentation.stop()
    call.result = result
    if call.is_unfinished():
        call.finish()
        return None
    return reply(call, faults)


def mark_all_work(call: Call) -> dict[str, Any]:
    """Mark the call with the work that it leaves. Looking for that adds instructions of ours."""
    function, argument, mark = call.function, call.argument, os.getppid
    gc.disable()
    faults = system.page_faults_of_children()
    instrumentation.start()
    mark()
    call.result = function(argument)
    call.finish()
    mark()
    instrumentation.stop()
    return reply(call, faults)


def reply(call: Call, faults_before: int) -> dict[str, Any]:
    """A program that the call starts is not instrumented, since nothing switches that on."""
    # Every process has page faults, and they are added to its parent's when it ends.
    has_children = call.background.old_children or system.page_faults_of_children() > faults_before
    if instrumentation.is_controlled() and has_children:
        return {"process": os.getpid(), "incomplete": "it starts other processes"}
    return {"process": os.getpid()}
