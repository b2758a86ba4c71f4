"""Every way to measure one call, by name. Each of them uses up the process that it runs in."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from . import answer, bytecodes, marking, memory, profiling, sampling, system, timing, trials
from .subject import Point, Subject

SIMPLE_METERS = {
    "heap": memory.heap_bytes,
    "stack": memory.stack_bytes,
    "resident": memory.resident_bytes,
    "profile": profiling.profile_call,
    "bytecodes": bytecodes.count_call,
}
# In these, thetalab is told when the call is under way, in case it reaches a cap.
ANNOUNCED = {"cold time", "resident", "bytecodes", "marked"}


def read(meter: str, subject: Subject, tiny: Point | None, request: dict[str, Any]) -> Any:
    if meter == "trials":
        return trials.run_batch(subject, tiny, request)
    point = Point.of(request)
    if meter not in ANNOUNCED or not request.get("calling"):
        return read_at(point, meter, subject, tiny, request)
    calling = Path(request["calling"])
    try:
        return read_at(point._replace(calling=calling), meter, subject, tiny, request)
    finally:
        calling.unlink(missing_ok=True)


def read_at(
    point: Point, meter: str, subject: Subject, tiny: Point | None, request: dict[str, Any]
) -> Any:
    if meter == "cold time":
        return timing.time_cold(subject, point, tiny, request.get("reserve", 0))
    if meter == "repeated time":
        return timing.time_repeated(subject, point)
    if meter == "rehearsed time":
        return timing.time_rehearsed(subject, point, tiny)
    if meter == "marked":
        return marking.count_call(subject, point, request)
    if meter == "resident":
        system.use_small_pages()
    call = subject.prepare(point)
    if meter == "answer":
        return answer.digest(call, request.get("output"))
    if meter == "samples":
        return sampling.sample_call(call, request["expected_seconds"])
    return SIMPLE_METERS[meter](call)
