"""Make many quick calls in one process, for the search for the worst case.

The calls share their state and are not repeated, so their times only guide the search.
"""

from __future__ import annotations

import gc
import json
import time
from pathlib import Path
from typing import Any, Callable

from . import errors, system, timing
from .rejection import REJECTIONS
from .subject import Call, Point, Subject, kept
from .warm_up import time_limit


def run_batch(subject: Subject, tiny: Point | None, request: dict[str, Any]) -> dict[str, Any]:
    """Write each outcome as it comes, so that thetalab can tell which trial killed the process."""
    batch = request["batch"]
    gc.disable()
    system.keep_freed_memory()
    if tiny:
        timing.rehearse(subject, tiny)
    deadline = time.monotonic() + batch["seconds"]
    with Path(batch["outcomes"]).open("w", encoding="utf-8", errors="replace", buffering=1) as file:
        for trial in batch["trials"]:
            outcome = run_trial(subject, trial, request["seed"])
            file.write(json.dumps(outcome, ensure_ascii=False) + "\n")
            # A call that was interrupted may have left the program in any state.
            if outcome["ending"] == "stopped" or time.monotonic() > deadline:
                break
            kept.clear()
    return {}


def run_trial(subject: Subject, trial: dict[str, Any], seed: int) -> dict[str, Any]:
    try:
        with time_limit(trial["making_seconds"]):
            make = load_generator(trial["generator"])
            subject.reset()
            argument = make(trial["size"], seed) if make.__defaults__ else make(trial["size"])
    except Exception:
        return {"ending": "unmade"}

    call, error = Call(subject.strict_function, argument), None
    started, used = time.monotonic(), time.process_time()
    try:
        with time_limit(trial["seconds"]):
            start, end = call.run(time.process_time)
    except REJECTIONS as raised:
        start, end, error = used, time.process_time(), raised
    # The program may have caught our interruption, and returned or raised something else.
    if time.monotonic() - started >= trial["seconds"] or isinstance(error, MemoryError):
        return {"ending": "stopped"}
    if error is None:
        return {"ending": "finished", "seconds": end - start}
    if not hasattr(make, "may_be_rejected"):
        return {"ending": "crashed"}
    return {"ending": "rejected", "seconds": end - start, "error": errors.describe(error)}


def load_generator(source: str) -> Callable[..., object]:
    module: dict[str, Any] = {"__name__": "generator"}
    exec(source, module)
    make: Callable[..., object] = module["make"]
    return make
