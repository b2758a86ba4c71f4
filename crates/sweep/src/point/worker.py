"""Measure one call of a user's function for thetalab, which writes this file out and runs it.

    python3 worker.py REQUEST REPLY

REQUEST is JSON, and the reply goes to the file REPLY. It needs only the standard library of
Python 3.8 or later.
"""

from __future__ import annotations

import contextlib
import cProfile
import functools
import gc
import hashlib
import importlib.machinery
import importlib.util
import inspect
import json
import operator
import os
import pickle
import sys
import sysconfig
import traceback
import tracemalloc
from pathlib import Path
from time import perf_counter
from types import CodeType, ModuleType
from typing import Any, Callable  # noqa: UP035

# A batch lasts this long, so that reading the clock is a negligible part of it.
BATCH = 0.001
# Batches are repeated for this long, and the fastest stands: interruptions only ever add time.
SAMPLING = 0.01
# A first call this long has paid little for imports and cold caches, and is not repeated.
LONG_CALL = 0.25

MODULES: dict[Path, ModuleType] = {}


def load(target: str) -> Callable[[Any], Any]:
    """The function that FILE:FUNCTION names. The file imports its neighbours as a script would."""
    file, _, name = target.rpartition(":")
    path = Path(file).resolve()
    if path not in MODULES:
        sys.path.insert(0, str(path.parent))
        loader = importlib.machinery.SourceFileLoader(path.stem, str(path))
        spec = importlib.machinery.ModuleSpec(path.stem, loader, origin=str(path))
        spec.has_location = True
        MODULES[path] = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(path.stem, MODULES[path])
        loader.exec_module(MODULES[path])
    try:
        function: Callable[[Any], Any] = operator.attrgetter(name)(MODULES[path])
    except AttributeError:
        names = [key for key, value in vars(MODULES[path]).items() if callable(value)]
        sys.exit(f"{file} has no function '{name}'; it has {', '.join(names) or 'none'}")
    return function


def bind(function: Callable[..., Any], arguments: dict[str, Any], seed: int) -> Callable[..., Any]:
    """The function with the experiment's parameters, and with the seed if it takes one."""
    with contextlib.suppress(ValueError):
        if "seed" in inspect.signature(function).parameters:
            arguments = {**arguments, "seed": seed}
    return functools.partial(function, **arguments) if arguments else function


def fingerprint(value: object) -> object:
    """Something that changes when the value does. What cannot be pickled may have changed."""
    try:
        return hashlib.sha256(pickle.dumps(value)).digest()
    except Exception:
        return object()


class Subject:
    """A function and its input at one size."""

    def __init__(self, request: dict[str, Any]) -> None:
        make, size = request["input"], request["size"]
        sized = bind(load(make or request["function"]), request["arguments"], request["seed"])
        self.function = load(request["function"]) if make else sized
        self.make: Callable[[], object] = (lambda: sized(size)) if make else (lambda: size)
        self.argument = self.make()
        members = [value for module in MODULES.values() for value in vars(module).values()]
        self.caches = [value for value in members if hasattr(type(value), "cache_clear")]
        before = fingerprint(self.argument)
        gc.collect()
        # As in timeit: when a collection falls is luck, and its cost grows with the whole heap.
        gc.disable()
        start = perf_counter()
        self.result = self.function(self.argument)
        self.first = perf_counter() - start
        self.is_reusable = not self.caches and fingerprint(self.argument) == before

    def prepared(self) -> object:
        """The input for another call, which must find nothing left from the last."""
        if not self.is_reusable:
            self.argument = self.make()
            for cache in self.caches:
                cache.cache_clear()
        return self.argument

    def seconds(self) -> float:
        function, best, calls = self.function, self.first, 1
        end = perf_counter() + SAMPLING
        while self.first < LONG_CALL and perf_counter() < end:
            argument, turns = self.prepared(), range(calls)
            start = perf_counter()
            for _ in turns:
                function(argument)
            batch = perf_counter() - start
            best = min(best, batch / calls)
            if self.is_reusable and batch < BATCH:
                calls *= 4
        return best

    def peak_bytes(self) -> int:
        argument = self.prepared()
        gc.enable()
        tracemalloc.start()
        self.function(argument)
        return tracemalloc.get_traced_memory()[1]

    def profile(self) -> list[dict[str, object]]:
        """Each function's cost, in the quickest of three runs. Built-ins count as their caller."""
        runs = []
        for _ in range(3 if self.first < LONG_CALL else 1):
            argument, profiler = self.prepared(), cProfile.Profile(builtins=False)
            profiler.runcall(self.function, argument)
            runs.append(profiler.getstats())
        entries = min(runs, key=lambda run: max((entry.totaltime for entry in run), default=0))
        index = {id(entry.code): number for number, entry in enumerate(entries)}
        return [
            {
                **describe(entry.code),
                "calls": entry.callcount - entry.reccallcount,
                "own": entry.inlinetime,
                "inclusive": entry.totaltime,
                "callees": [index[id(it.code)] for it in entry.calls or [] if id(it.code) in index],
            }
            for entry in entries
        ]


def describe(code: Any) -> dict[str, object]:  # noqa: ANN401
    assert isinstance(code, CodeType)
    file = code.co_filename
    standard_places = ("<", sysconfig.get_paths()["stdlib"])
    is_standard = file.startswith(standard_places) and "-packages" not in file
    return {
        "function": getattr(code, "co_qualname", code.co_name),
        "location": f"{file}:{code.co_firstlineno}",
        "system": is_standard,
    }


def main() -> None:
    request, reply = json.loads(sys.argv[1]), Path(sys.argv[2]).resolve()
    # Only the result is compared, since the function is called any number of times.
    output, sys.stdout = sys.stdout, Path(os.devnull).open("w")  # noqa: SIM115
    sys.argv = sys.argv[:1]
    subject = Subject(request)
    if request["print"]:
        print(repr(subject.result), file=output, flush=True)
    subject.result = None
    found: dict[str, object] = {}
    if request["profile"]:
        found["functions"] = subject.profile()
    else:
        found["seconds"] = subject.seconds()
        if request["space"]:
            found["bytes"] = subject.peak_bytes()
    reply.write_text(json.dumps(found), encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except Exception as error:
        # The traceback starts where the user's code does.
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename.startswith(("<frozen", __file__)):
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)
