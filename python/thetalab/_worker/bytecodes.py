"""Count the bytecodes that one call runs. Most work in C is not seen, so this is a lower bound."""

from __future__ import annotations

import gc
import sys
import threading
from types import CodeType, FrameType
from typing import Any, Callable

from . import stand_ins
from .errors import Failure
from .subject import Call
from .tally import Tally, report

# The hooks need frames of their own, which must not push the call over its limit.
HOOK_FRAMES = 20
# Python keeps the ids 0, 1, 2 and 5 of sys.monitoring for debuggers and the like.
TOOL = 4
HAS_MONITORING = hasattr(sys, "monitoring")


def count_call(call: Call) -> dict[str, Any]:
    # When a collection falls, and runs finalizers, depends on all that came before.
    gc.disable()
    sys.setrecursionlimit(sys.getrecursionlimit() + HOOK_FRAMES)
    stand_ins.install()
    misses_threads = not HAS_MONITORING and threading.active_count() > 1
    tallies: list[Tally] = []
    (monitor if HAS_MONITORING else trace)(call, tallies)
    functions = report(tallies)
    reply = {"metrics": {"bytecodes": sum(it["own"] for it in functions)}, "functions": functions}
    if misses_threads:
        reply["incomplete"] = "it has threads that started before the call"
    return reply


def monitor(call: Call, tallies: list[Tally]) -> None:
    """Count with sys.monitoring, which sees every thread."""
    monitoring = vars(sys)["monitoring"]

    class PerThread(threading.local):
        def __init__(self) -> None:
            self.tally = Tally()
            tallies.append(self.tally)

    thread = PerThread()

    def on_instruction(code: CodeType, offset: int) -> None:
        tally = thread.tally
        tally.total += 1
        tally.by_offset[offset] += 1

    def on_enter(code: CodeType, offset: int, exception: object = None) -> None:
        thread.tally.enter(code)

    def on_leave(code: CodeType, offset: int, value: object) -> None:
        thread.tally.leave()

    events = monitoring.events
    hooks = {
        events.INSTRUCTION: on_instruction,
        **dict.fromkeys([events.PY_START, events.PY_RESUME, events.PY_THROW], on_enter),
        **dict.fromkeys([events.PY_RETURN, events.PY_YIELD, events.PY_UNWIND], on_leave),
    }
    monitoring.use_tool_id(TOOL, "thetalab")
    for event, hook in hooks.items():
        monitoring.register_callback(TOOL, event, hook)
    monitoring.set_events(TOOL, sum(hooks))
    try:
        call.result = call.function(call.argument)
        call.finish()
    finally:
        monitoring.set_events(TOOL, 0)


def trace(call: Call, tallies: list[Tally]) -> None:
    """Count with sys.settrace, in this thread and in those that start from now on."""

    def on_first_call(frame: FrameType, event: str, argument: object) -> Any:
        tallies.append(tally := Tally())
        sys.settrace(on_call := trace_function(tally))
        return on_call(frame, event, argument)

    tallies.append(tally := Tally())
    on_call = trace_function(tally)
    threading.settrace(on_first_call)
    sys.settrace(on_call)
    try:
        call.result = call.function(call.argument)
        call.finish()
        # Python drops a trace function that raises, as at the limit of recursion.
        if sys.gettrace() is not on_call:
            raise Failure("the call turned tracing off, so its bytecodes cannot be counted")
    finally:
        sys.settrace(None)


def trace_function(tally: Tally) -> Callable[[FrameType, str, object], Any]:
    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        tally.enter(frame.f_code)
        frame.f_trace_lines = False
        frame.f_trace_opcodes = tally.current is not None
        return on_event

    def on_event(frame: FrameType, event: str, argument: object) -> None:
        if event == "opcode":
            tally.total += 1
            tally.by_offset[frame.f_lasti] += 1
        elif event == "return":
            tally.leave()

    return on_call
