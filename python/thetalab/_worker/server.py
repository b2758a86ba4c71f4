"""Answer thetalab's requests: load once, and then give every call a fresh copy of that state."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import sys
from pathlib import Path
from time import perf_counter
from typing import Any, Dict, NoReturn

from . import (
    WORKER_FOLDER,
    background,
    errors,
    forks,
    instrumentation,
    loading,
    memory,
    meters,
    shares,
    streams,
    system,
    timing,
)
from .errors import Failure
from .subject import Point, Subject
from .warm_up import can_rehearse, warm_up

Message = Dict[str, Any]

MARK = b"thetalab-reply "
WARM_UP_SECONDS = 3.0
# Fresh calls are made for this long, and the fastest stands: interruptions only ever add time.
TIME_SAMPLING = 0.015
# A profile is sampled until it has this many samples, or stands for this many seconds.
ENOUGH_SAMPLES = 500
LONGEST_SAMPLED = 2.0
MOST_SAMPLED_RUNS = 8
MOST_LOST_RUNS = 4


class Worker:
    def __init__(self, request: Message) -> None:
        if request.get("switch_instrumentation"):
            instrumentation.take_control()
        # A worker that this one starts is not under valgrind.
        self.load_request = {**request, "switch_instrumentation": False}
        # The user's module may change these, and another worker must start as this one did.
        self.folder, self.environment = Path.cwd(), dict(os.environ)
        self.subject = Subject(request["function"], request.get("input"))
        candidates = [Point.of(it) for it in request.get("warm_ups") or []]
        seconds = request.get("warm_up_seconds", WARM_UP_SECONDS)
        tiny = warm_up(self.subject, candidates, seconds)
        self.can_fork = forks.is_safe()
        # Only a timing is rehearsed, and none is taken under valgrind.
        may_rehearse = self.can_fork and not instrumentation.is_controlled()
        self.tiny = tiny if tiny and may_rehearse and can_rehearse(self.subject, tiny) else None
        self.is_spent = False
        self.can_repeat = True
        self.leaves_work = not self.can_fork
        self.input_cost = instrumentation.InputCost()
        # A collection in a fork would otherwise visit, and so copy, all that is loaded.
        gc.freeze()

    def reply(self, request: Message) -> Message:
        if "meter" in request:
            return {"reading": self.read(request["meter"], request)}
        measures = {
            "time": self.time,
            "memory": self.memory,
            "profile": self.profile,
            "bytecodes": self.bytecodes,
            "marked": self.marked,
            "trials": self.trials,
        }
        if request.get("measure") not in measures:
            raise Failure(f"the Python worker cannot measure '{request.get('measure')}'")
        reply = measures[request["measure"]](request)
        if request.get("answer") or request.get("output"):
            reply["answer"] = self.read("answer", request)
        return reply

    def time(self, request: Message) -> Message:
        deadline = perf_counter() + TIME_SAMPLING
        first = self.read("cold time", request)
        # The rest of the account is of one call, and a reserve would add to the working set.
        working_set = {k: v for k, v in first["metrics"].items() if k == "working_set_bytes"}
        repeated = self.repeated_time(request, first["seconds"])
        cold = first
        # More cold calls are of no use if a loop or a rehearsal is to take their place.
        if cold["seconds"] - (repeated or 0) >= timing.COLD_COST:
            cold = self.fastest_cold(request, first, deadline)
            repeated = repeated or self.repeated_time(request, cold["seconds"])
        seconds = cold["seconds"]
        if repeated and seconds - repeated < timing.COLD_COST:
            return {"seconds": min(seconds, repeated), "metrics": working_set}
        if self.can_fork and seconds < timing.COLD_COST:
            # The call has worked once, so a failure here comes from our other calls around it.
            with contextlib.suppress(Failure):
                seconds = max(self.rehearsed_time(request), timing.SHORTEST_READING)
                return {"seconds": seconds, "metrics": working_set}
        metrics = {**cold["metrics"], **working_set}
        return {"seconds": max(seconds, timing.SHORTEST_READING), "metrics": metrics}

    def fastest_cold(self, request: Message, first: Message, deadline: float) -> Message:
        reserve = timing.useful_reserve(first)
        calls = [first]
        # If a reserve would help, even a long call gets one more try with it.
        while self.can_fork and (perf_counter() < deadline or (reserve and len(calls) == 1)):
            calls.append(self.read("cold time", {**request, "reserve": reserve}))
        return min(calls, key=lambda it: it["seconds"])

    def repeated_time(self, request: Message, cold_seconds: float) -> float | None:
        """The time in a loop. A function that has once changed something is never tried again."""
        seconds: float | None = None
        if self.can_fork and self.can_repeat and cold_seconds < timing.LONGEST_REPEATED:
            with contextlib.suppress(Failure):
                seconds = self.read("repeated time", request)
            self.can_repeat = seconds is not None
        return seconds

    def rehearsed_time(self, request: Message) -> float:
        deadline = perf_counter() + TIME_SAMPLING
        seconds: float = self.read("rehearsed time", request)
        while perf_counter() < deadline and seconds > timing.SHORTEST_READING:
            seconds = min(seconds, self.read("rehearsed time", request))
        return seconds

    def memory(self, request: Message) -> Message:
        resident = self.read("resident", request)
        stack, depth = self.read("stack", request)
        heap = self.read("heap", request) if depth <= memory.DEEPEST_TRACED else None
        return memory.combine(heap, stack, resident)

    def profile(self, request: Message) -> Message:
        functions, seconds = self.read("profile", request)
        return shares.apply(functions, self.sampled_runs({**request, "expected_seconds": seconds}))

    def sampled_runs(self, request: Message) -> list[Message]:
        runs: list[Message] = []
        failures = 0
        while len(runs) < MOST_SAMPLED_RUNS and failures < MOST_LOST_RUNS:
            try:
                run = self.read("samples", request)
            except Failure:
                # The call has worked once, so this comes from our signals.
                failures += 1
                continue
            if run is None:
                return []
            runs.append(run)
            samples, seconds = (sum(it[key] for it in runs) for key in ("intervals", "seconds"))
            if not self.can_fork or samples >= ENOUGH_SAMPLES or seconds > LONGEST_SAMPLED:
                break
            # The first guess came from the profiler, under which the call is slower.
            request = {**request, "expected_seconds": run["seconds"]}
        return runs

    def bytecodes(self, request: Message) -> Message:
        return dict(self.read("bytecodes", request))

    def trials(self, request: Message) -> Message:
        return dict(self.read("trials", request))

    def marked(self, request: Message) -> Message:
        is_slow = self.input_cost.is_slow(request["size"])
        known = {"leaves_work": self.leaves_work, "has_slow_input": is_slow}
        reply: Message | None = self.read("marked", {**request, **known})
        if reply is None:
            self.leaves_work = True
            return self.marked(request)
        self.input_cost.record(request["size"], reply.pop("input_seconds"))
        return reply

    def read(self, meter: str, request: Message) -> Any:
        """Measure one call that starts from the loaded state."""
        if self.can_fork:
            return forks.run(lambda: meters.read(meter, self.subject, self.tiny, request))
        if self.is_spent:
            return self.read_in_new_worker(meter, request)
        self.is_spent = True
        system.adopt_orphans()
        reading = meters.read(meter, self.subject, self.tiny, request)
        background.refuse_busy_threads()
        return reading

    def read_in_new_worker(self, meter: str, request: Message) -> Any:
        """Some requests need several calls, and without forks each takes a whole worker."""
        subprocess = loading.import_standard("subprocess")
        requests = [self.load_request, {**request, "meter": meter}]
        ended = subprocess.run(
            [sys.executable, str(WORKER_FOLDER / "main.py")],
            input="".join(json.dumps(it) + "\n" for it in requests).encode(),
            stdout=subprocess.PIPE,
            cwd=self.folder,
            env=self.environment,
        )
        lines = [it for it in ended.stdout.splitlines() if it.startswith(MARK)]
        replies = [json.loads(line[len(MARK) :]) for line in lines]
        for reply in replies:
            if "error" in reply:
                raise Failure(reply["error"])
            if "reading" in reply:
                return reply["reading"]
        raise Failure(f"Python ended with status {ended.returncode} during the call")


def serve() -> NoReturn:
    requests, replies = streams.take_over()
    process = os.getpid()
    worker = None
    reply: Message
    for line in requests:
        try:
            if worker is None:
                worker, reply = Worker(json.loads(line)), {}
            else:
                reply = worker.reply(json.loads(line))
        except BaseException as error:
            reply = {"error": errors.describe(error)}
        # If the user's code forked, its copy comes through here too.
        if os.getpid() != process:
            break
        if worker is not None and worker.is_spent:
            reply["spent"] = True
        # JSON for Rust must be valid Unicode, which a Python string need not be.
        text = json.dumps(reply, ensure_ascii=False).encode("utf-8", "replace")
        replies.write(b"\n" + MARK + text + b"\n")
        replies.flush()
    streams.flush()
    # An ordinary exit would wait for the user's threads, and free deep structures.
    os._exit(0)
