"""Hand callables to `thetalab measure`, and read its answer."""

from __future__ import annotations

import functools
import json
import os
import shutil
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterable, Literal, Mapping, Union, get_args

from . import _binary, _display
from ._errors import MeasurementError, MeasurementWarning
from ._processes import Ended
from ._record import Record
from ._result import Result
from ._worst import read_worst

Function = Callable[..., object]
Input = Union[Callable[..., object], str, None]
Sizes = Union[Iterable[int], str, None]
Duration = Union[float, str, None]
Evidence = Literal["instructions", "clock", None]

# Every run comes to the sizes below this. How far it goes above them depends on the machine's
# speed, so a failure there must not decide a test.
LARGE_SIZE = 10_000
# The binary's exit code for a claim that does not hold.
REFUTED = 1
# The frames from `check_failures` up to the user's call.
CALLER_DEPTH = 4

# Neither pytest nor unittest shows the frames of a module that has these.
__tracebackhide__ = True
__unittest = True


@dataclass(frozen=True)
class Request:
    """The arguments of `measure`."""

    functions: Mapping[str, Function]
    input: Input
    claims: Mapping[str, str | Mapping[str, str] | None]
    worst: bool
    sample: str | os.PathLike[str] | None
    sizes: Sizes
    budget: Duration
    timeout: Duration
    evidence: Evidence = None
    same_output: bool = False


def measure(
    function: Function | Mapping[str, Function],
    *,
    input: Input = None,
    time: str | Mapping[str, str] | None = None,
    space: str | Mapping[str, str] | None = None,
    worst: bool = False,
    sample: str | os.PathLike[str] | None = None,
    sizes: Sizes = None,
    budget: Duration = None,
    timeout: Duration = None,
    evidence: Evidence = None,
    same_output: bool = True,
) -> Result:
    """Find how a function's time and space grow, and judge any claims about them.

    Args:
        function: Any callable of one argument, or a dict of them by name.
        input: Makes the argument from n, outside the measurement. It may also name a built-in
            input, such as "ints", "ints:sorted" or "text". Without it, the argument is n.
        time: A claim, such as "O(n log n)", or a dict with one for each function's name.
        space: The same for the peak memory.
        worst: Search the shapes of the built-in input, and judge the claim on the worst.
        sample: A file from which the input "text" is drawn.
        sizes: A list of sizes, or a range such as "1k..64k". By default they are searched for.
        budget: The time for that search, in seconds or as in "2m".
        timeout: The time after which one call is stopped.
        evidence: "instructions" or "clock", to measure time by that alone. By default counts
            decide where they can be had, and the clock checks them.
        same_output: Whether several functions must give the same answers.

    Raises:
        MeasurementError: The function raised an exception or cannot be measured, an argument is
            wrong, or the functions' answers differ. A refuted claim raises nothing.
    """
    functions = function if isinstance(function, Mapping) else {name_of(function): function}
    request = Request(
        functions=functions,
        input=input,
        claims={"time": time, "space": space},
        worst=worst,
        sample=sample,
        sizes=sizes,
        budget=budget,
        timeout=timeout,
        evidence=evidence,
        same_output=same_output and len(functions) > 1,
    )
    return run(request)


def name_of(function: object) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    name = getattr(function, "__qualname__", type(function).__qualname__)
    return str(name).rpartition("<locals>.")[2]


def run(request: Request) -> Result:
    callables = callables_of(request)
    try:
        with _binary.scratch_folder() as scratch:
            ended = run_binary(request, callables, scratch)
            complaint = _binary.complaint(ended, scratch)
            if not ended.stdout.endswith("}\n"):
                raise MeasurementError(complaint)
            answer, record = json.loads(ended.stdout), Record(scratch / "result")
            worst = read_worst(answer["worst"], scratch) if answer.get("worst") else None
    except MeasurementError as error:
        # The message says it all, so the frames that led to it are dropped.
        raise error.with_traceback(None) from None
    if not (worst and worst.crashes_at):
        check_failures(answer, complaint)
    return Result(answer, record, worst)


def callables_of(request: Request) -> dict[str, Function]:
    """All that the worker needs, by the names under which it is to load them."""
    if not request.functions:
        raise ValueError("there is no function to measure")
    for function in request.functions.values():
        if not callable(function):
            raise TypeError(f"expected a function to measure, but got {type(function).__name__}")
    callables = {f"function_{index}": it for index, it in enumerate(request.functions.values())}
    if callable(request.input):
        return {**callables, "input": request.input}
    if request.input is not None and not isinstance(request.input, str):
        raise TypeError(
            "input= takes a function that makes the input of size n, or a name like 'ints', "
            f"but got {type(request.input).__name__}"
        )
    return callables


def run_binary(request: Request, callables: dict[str, Function], scratch: Path) -> Ended:
    # The worker imports this package under valgrind, and must not pay for cloudpickle.
    from ._transfer.packing import Parcel

    parcel, out = Parcel(callables, scratch), scratch / "result"
    arguments = ["measure", "--json", "--no-report", "--no-resume", f"--out={out}"]
    arguments += flags(request)
    for name in callables:
        arguments.append(f"--{'input' if name == 'input' else 'python'}={parcel.target(name)}")
    while True:
        parcel.pack()
        ended = _binary.run(arguments, scratch)
        if not parcel.is_incomplete():
            # Instructions name no Python function, so that takes a profile. Only a failure pays.
            is_refuted = request.evidence == "instructions" and ended.code == REFUTED
            if not is_refuted or "--blame" in arguments:
                return ended
            arguments.append("--blame")
        shutil.rmtree(out)


def flags(request: Request) -> list[str]:
    """Each value is joined to its flag, so that none can be taken for a flag itself."""
    sizes = request.sizes
    values = {
        "input": request.input if isinstance(request.input, str) else None,
        "sample": request.sample and os.fspath(request.sample),
        "sizes": sizes if sizes is None or isinstance(sizes, str) else ",".join(map(str, sizes)),
        "budget": duration(request.budget),
        "timeout": duration(request.timeout),
    }
    found = [f"--{flag}={value}" for flag, value in values.items() if value is not None]
    found += [f"--name={name}" for name in request.functions]
    for resource, claim in request.claims.items():
        if isinstance(claim, Mapping):
            found += [f"--{resource}={name}={it}" for name, it in claim.items()]
        elif claim is not None:
            found.append(f"--{resource}={claim}")
    if request.evidence not in get_args(Evidence):
        raise ValueError(f"evidence= is 'instructions' or 'clock', but got {request.evidence!r}")
    found += [f"--{request.evidence}"] if request.evidence else []
    switches = {
        "--worst": request.worst,
        "--same-output": request.same_output,
        "--blame": request.evidence == "clock",
    }
    return found + [flag for flag, is_on in switches.items() if is_on]


def duration(value: Duration) -> str | None:
    return value if value is None or isinstance(value, str) else f"{round(value * 1000)}ms"


def check_failures(answer: dict[str, Any], complaint: str) -> None:
    """A call that was stopped at a cap is evidence for the verdict. Other failures are errors."""
    failures = sorted(answer["failures"], key=lambda it: it["size"])
    if any(it["status"] == "wrong-answer" for it in failures):
        raise MeasurementError(complaint)
    failure = next((it for it in failures if it["status"] == "failed"), None)
    if failure is None:
        return
    traceback = _display.with_cell_sources(failure["detail"])
    message = f"{failure['name']} failed at n = {failure['size']:,.0f}:\n{traceback}"
    is_judged = all(it["costs"] for it in answer["commands"])
    if is_judged:
        message += "\nIf it is not meant for that size, give smaller sizes=."
    if failure["size"] < LARGE_SIZE or not is_judged:
        raise MeasurementError(message)
    warnings.warn(message, MeasurementWarning, stacklevel=CALLER_DEPTH)
