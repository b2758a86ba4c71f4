"""The user's function, and one call of it."""

from __future__ import annotations

import contextlib
import functools
import inspect
from pathlib import Path
from typing import Any, Callable, NamedTuple, TypeVar

from . import event_loop, lazy, loading, randomness, rejection, streams
from .background import Background

Reading = TypeVar("Reading")

# Nothing is freed before the process exits: that takes time, and a deep structure may crash.
kept: list[object] = []


class Point(NamedTuple):
    size: int
    seed: int
    arguments: dict[str, Any]
    # A file to create once the input is made. It tells thetalab whether a timeout fell in the call.
    calling: Path | None = None

    @staticmethod
    def of(request: dict[str, Any]) -> Point:
        return Point(request["size"], request.get("seed", 0), request.get("arguments") or {})


class Call:
    """A function with its input, ready to be run once."""

    def __init__(self, function: Callable[[Any], object], argument: object) -> None:
        self.function = function
        self.argument = argument
        self.result: object = None
        event_loop.prepare()
        self.background = Background()
        kept.append(self)

    def is_unfinished(self) -> bool:
        return lazy.holds_work(self.result, self.argument) or self.background.may_be_running()

    def finish(self) -> None:
        lazy.finish(self.result, self.argument)
        self.finish_background()

    def finish_background(self) -> None:
        if self.background.may_be_running():
            self.background.wait()

    def run(self, read: Callable[[], Reading]) -> tuple[Reading, Reading]:
        """Do all of the work between two readings of a meter, such as the clock."""
        function, argument = self.function, self.argument
        before = read()
        result = function(argument)
        after = read()
        self.result = result
        # Most calls are done by now, and then looking for more work is not counted.
        if self.is_unfinished():
            self.finish()
            after = read()
        return before, after


class Subject:
    """The function, and the one that makes its input, if there is one."""

    def __init__(self, function: str, make_input: str | None) -> None:
        self.function = loading.load_function(function)
        self.make_input = loading.load_function(make_input) if make_input else None
        self.takes_seed = False
        # A function that is written in C may have no signature.
        with contextlib.suppress(Exception):
            parameters = list(inspect.signature(self.make_input or self.function).parameters)
            self.takes_seed = "seed" in parameters[1:]
        if inspect.iscoroutinefunction(self.function) or inspect.isasyncgenfunction(self.function):
            event_loop.start()
        self.strict_function = self.function
        if getattr(self.make_input, "may_be_rejected", False):
            self.function = rejection.tolerate(self.function)
        self.restorers = randomness.save()

    def prepare(self, point: Point) -> Call:
        """Make the input for one call, which is to follow at once."""
        call = self.make_call(point)
        if point.calling:
            point.calling.touch()
        return call

    def reset(self) -> None:
        """Put the streams and the random generators back as they were after loading."""
        streams.reopen_closed()
        for restore in self.restorers:
            restore()

    def make_call(self, point: Point) -> Call:
        self.reset()
        arguments = {**point.arguments, "seed": point.seed} if self.takes_seed else point.arguments
        if self.make_input is None:
            bound = functools.partial(self.function, **arguments) if arguments else self.function
            return Call(bound, point.size)
        event_loop.prepare()
        argument = self.make_input(point.size, **arguments)
        if inspect.iscoroutine(argument):
            argument = event_loop.wait_for(argument)
        return Call(self.function, argument)
