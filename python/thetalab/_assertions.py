"""A bound as one line of a test."""

from __future__ import annotations

import os
import shutil
from typing import Callable

from . import _display
from ._measuring import Duration, Evidence, Function, Input, Request, Sizes, name_of, run
from ._result import Estimate, Result

# Neither pytest nor unittest shows the frames of a module that has these.
__tracebackhide__ = True
__unittest = True

# On a busy machine valgrind needs this, or its counts are cut short.
BUDGET_FOR_VALGRIND = "2m"

# Each is told of every bound that is checked. The pytest plugin adds one.
listeners: list[Callable[[Result, Estimate], None]] = []


def assert_time(
    claim: str,
    function: Function,
    *,
    input: Input = None,
    worst: bool = False,
    sample: str | os.PathLike[str] | None = None,
    sizes: Sizes = None,
    budget: Duration = None,
    timeout: Duration = None,
    evidence: Evidence = None,
) -> Result:
    """Raise `AssertionError` unless the function's time is confirmed to grow as claimed.

    "O(n log n)" is an upper bound, and "n log n" a tight one. See `measure` for the rest.
    """
    request = Request(
        functions={name_of(function): function},
        input=input,
        claims={"time": checked(claim)},
        worst=worst,
        sample=sample,
        sizes=sizes,
        budget=budget or default_budget(worst),
        timeout=timeout,
        evidence=evidence,
    )
    result = run(request)
    return check(result, result.time)


def assert_space(
    claim: str,
    function: Function,
    *,
    input: Input = None,
    worst: bool = False,
    sample: str | os.PathLike[str] | None = None,
    sizes: Sizes = None,
    budget: Duration = None,
    timeout: Duration = None,
) -> Result:
    """As `assert_time`, for the peak memory that the call needs apart from its input."""
    request = Request(
        functions={name_of(function): function},
        input=input,
        claims={"space": checked(claim)},
        worst=worst,
        sample=sample,
        sizes=sizes,
        budget=budget or default_budget(worst),
        timeout=timeout,
    )
    result = run(request)
    return check(result, result.space)


def default_budget(worst: bool) -> Duration:
    """None is the binary's own. More would only make the clock or a search go on for longer."""
    return BUDGET_FOR_VALGRIND if shutil.which("valgrind") and not worst else None


def checked(claim: object) -> str:
    if not isinstance(claim, str):
        raise TypeError(f"the claim comes first, as in 'O(n log n)', but got {claim!r}")
    return claim


def check(result: Result, estimate: Estimate) -> Result:
    for listener in listeners:
        listener(result, estimate)
    if outcome(result, estimate) != "confirmed":
        raise AssertionError(_display.failure(result, estimate))
    return result


def outcome(result: Result, estimate: Estimate) -> str:
    return "crashed" if result.worst and result.worst.crashes_at else str(estimate.verdict)
