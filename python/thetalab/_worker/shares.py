"""Share a call's time out among its functions, as the samples of it say."""

from __future__ import annotations

import collections
import functools
from typing import Any

from .places import Place
from .sampling import SHORTEST_INTERVAL

# If the samples stand for less time than this, the profiler's own shares are nearer to the truth.
LEAST_SAMPLED = 30 * SHORTEST_INTERVAL


def apply(functions: list[dict[str, Any]], runs: list[dict[str, Any]]) -> dict[str, Any]:
    """The reply, from the profiler's functions and any number of sampled runs."""
    spans = [it.pop("span") for it in functions]
    samples = [sample for run in runs for sample in run["samples"]]
    is_sampled = sum(seconds for _, seconds in samples) >= LEAST_SAMPLED
    if is_sampled:
        operations = {Place(*place): name for run in runs for place, name in run["operations"]}
        use_samples(functions, spans, samples, operations)
    total = sum(it["own"] for it in functions)
    if runs and total:
        # Interruptions only ever add time, so the fastest run stands.
        scale = min(run["seconds"] for run in runs) / total
        for function in functions:
            function["own"] *= scale
            function["inclusive"] *= scale
    metrics = {"samples": sum(run["intervals"] for run in runs)} if is_sampled else {}
    return {"functions": functions, "metrics": metrics}


def use_samples(
    functions: list[dict[str, Any]],
    spans: list[tuple[str, str, int, int]],
    samples: list[Any],
    operations: dict[Place, str],
) -> None:
    by_name = collections.defaultdict(list)
    for index, (file, name, first, last) in enumerate(spans):
        by_name[file, name].append((first, last, index))

    @functools.lru_cache(maxsize=None)
    def function_at(file: str, name: str, line: int) -> int | None:
        """Of functions with one name, such as lambdas, the innermost that has this line."""
        around = [it for it in by_name[file, name] if it[0] <= line <= it[1] or line == 0]
        return max(around)[2] if around else None

    for function in functions:
        function["own"] = function["inclusive"] = 0.0
    own: dict[Place, float] = collections.defaultdict(float)
    inclusive: dict[Place, float] = collections.defaultdict(float)
    for stack, seconds in samples:
        innermost = function_at(*stack[0])
        # A sample in no function of the call's is in the worker.
        if innermost is None:
            continue
        functions[innermost]["own"] += seconds
        for caller in {function_at(*place) for place in stack}:
            if caller is not None:
                functions[caller]["inclusive"] += seconds
        own[Place(*stack[0])] += seconds
        for place in stack:
            inclusive[Place(*place)] += seconds

    def dearest(seconds_at: dict[Place, float]) -> dict[int, Place]:
        """Each function's dearest line, which comes last and so replaces its others."""
        places = sorted(seconds_at, key=seconds_at.__getitem__)
        return {at: it for it in places if it.line and (at := function_at(*it)) is not None}

    # A function that does most of its work itself is not shown by a line that only recurses.
    own_lines = dearest(own)
    for index, calling in dearest(inclusive).items():
        function = functions[index]
        works_itself = 2 * function["own"] > function["inclusive"]
        shown = own_lines.get(index, calling) if works_itself else calling
        builtin = {"builtin": operations[shown]} if shown in operations else {}
        function["line"] = {"number": shown.line, **builtin}
