"""Make one tiny call, so that imports and other set-up are done before anything is measured."""

from __future__ import annotations

import contextlib
import functools
import signal
import time
from typing import Iterator

from . import answer, forks, instrumentation, lazy, streams, timing
from .errors import Failure
from .subject import Point, Subject

# How long the threads and processes of a warm-up get to end by themselves.
GRACE = 0.1
# A tiny call that takes longer than this is not repeated before each timing.
LONGEST_REHEARSAL = 0.001
# At this size, the answer is unlikely to be that of the warm-up by chance.
CHECK_SIZE = 9
CHECK_SECONDS = 0.5


def warm_up(subject: Subject, candidates: list[Point], seconds: float) -> Point | None:
    """Call the first candidate that works. Return it if it may be called again before a timing."""
    can_try = forks.is_safe()
    for point in candidates:
        try:
            if can_try:
                start = time.monotonic()
                forks.run(functools.partial(try_call, subject, point), seconds)
                taken = time.monotonic() - start
                # The check is at a larger size, which may be far too slow to wait for.
                if changes_answers(subject, point, 2 * taken + CHECK_SECONDS):
                    return None
                if taken < instrumentation.LONGEST_INSTRUMENTED_WARM_UP:
                    instrumentation.collect(False)
            with time_limit(seconds):
                return point if call(subject, point) else None
        except forks.TimedOut:
            # A function that hangs at one tiny size may well hang at all of them.
            seconds /= 4
        except BaseException:
            continue
    return None


def call(subject: Subject, point: Point) -> bool:
    """Make the call, and say whether it ended without leaving anything in the background."""
    tiny = subject.prepare(point)
    lazy.finish(tiny.function(tiny.argument), tiny.argument)
    if not tiny.background.may_be_running():
        return True
    # A pool must stay open for the measured call, so this cannot wait as that call does.
    tiny.background.wait_for_tasks()
    deadline = time.monotonic() + GRACE
    while tiny.background.is_running() and time.monotonic() < deadline:
        time.sleep(0.001)
    return False


def try_call(subject: Subject, point: Point) -> None:
    call(subject, point)
    streams.check_protocol()


def changes_answers(subject: Subject, point: Point, seconds: float) -> bool:
    """Whether a larger call gives another answer after the warm-up.

    A memo whose key leaves out part of the input does this, such as `memo[i, j]` for two strings.
    The warm-up would then answer for every size.
    """
    larger = point._replace(size=max(CHECK_SIZE, 2 * point.size))

    def digest(is_warm: bool) -> str | None:
        def job() -> str:
            if is_warm:
                call(subject, point)
            return answer.digest(subject.prepare(larger), None)

        with contextlib.suppress(Failure):
            return forks.run(job, seconds)
        return None

    cold = digest(is_warm=False)
    # An answer that differs from run to run shows nothing.
    return cold is not None and digest(is_warm=True) != cold and digest(is_warm=False) == cold


def can_rehearse(subject: Subject, point: Point) -> bool:
    """Whether the tiny call works when it is repeated, and is quick."""
    try:
        return forks.run(lambda: timing.rehearse(subject, point), 0.25) < LONGEST_REHEARSAL
    except Failure:
        return False


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Interrupt this process's own work, on systems that have a timer for it."""

    def interrupt(*_: object) -> None:
        raise forks.TimedOut

    if not hasattr(signal, "setitimer"):
        yield
        return
    handler = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
