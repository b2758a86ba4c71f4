"""Time single calls."""

from __future__ import annotations

import gc
from time import perf_counter

from .subject import Point, Subject

REHEARSALS = 10


def time_call(subject: Subject, point: Point, tiny: Point | None) -> float:
    gc.disable()
    rehearsals = [subject.prepare(tiny) for _ in range(REHEARSALS)] if tiny else []
    for call in [*rehearsals, subject.prepare(point)]:
        start, end = call.run(perf_counter)
    return end - start
