"""The binary's answer, as objects."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from . import _binary, _display
from ._record import Record
from ._worst import Worst

Verdict = Literal["confirmed", "refuted", "inconclusive"]
SEVERITY = {None: 0, "confirmed": 0, "inconclusive": 1, "refuted": 2}


class Cost(NamedTuple):
    size: int
    value: float
    # The value with its unit, such as "1.5 ms".
    text: str


@dataclass(frozen=True)
class Estimate:
    """How a function's time or space grows. Without a claim, `claim` and `verdict` are None."""

    claim: str | None
    verdict: Verdict | None
    reason: str | None
    """Why, or what would settle an inconclusive claim."""
    best_fit: str | None
    """The class that fits best, such as "n²"."""
    not_ruled_out: list[str]
    formula: str | None
    """Such as "470 ns + 7.5 ns · n²"."""
    metric: str
    """What decided: "instructions", "bytecodes", "seconds" or "space"."""
    text: str = field(repr=False)
    """All of this in words."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Measured:
    """What was found of one function, on one kind of input."""

    name: str
    input: str | None
    """With `worst=True`, the name of the ordinary input, or of the shape that was found."""
    time: Estimate
    space: Estimate
    blame: list[dict[str, Any]]
    """Where too fast a growth begins, the likeliest place first."""
    blame_text: str | None = field(repr=False)
    costs: dict[str, list[Cost]] = field(repr=False)
    """By metric, the median cost at each size."""


def read_estimate(command: dict[str, Any], resource: str) -> Estimate:
    summary = command[resource]
    return Estimate(
        claim=summary["claim"],
        verdict=summary["verdict"],
        reason=summary["reason"] and _binary.in_python_terms(summary["reason"]),
        best_fit=summary["best_fit"],
        not_ruled_out=summary["not_ruled_out"],
        formula=summary["model"] and summary["model"]["formula"],
        metric=summary["metric"],
        text=_binary.in_python_terms(command["text"][resource]),
    )


def read_measured(command: dict[str, Any]) -> Measured:
    return Measured(
        name=command["name"],
        input=command["params"].get("input"),
        time=read_estimate(command, "time"),
        space=read_estimate(command, "space"),
        blame=command["blame"],
        blame_text=command["text"]["blame"],
        costs={
            metric: [Cost(int(it["size"]), it["value"], it["text"]) for it in costs]
            for metric, costs in command["costs"].items()
        },
    )


class Result:
    """What `measure` has found. `result[name]` is one function of several."""

    def __init__(self, answer: dict[str, Any], record: Record, worst: Worst | None) -> None:
        self._record = record
        self.json = answer
        """The answer of `thetalab measure --json`."""
        self.worst = worst
        """What `worst=True` has found."""
        self.notices: list[str] = [_binary.in_python_terms(it) for it in answer["notices"]]
        """Timeouts, failures, and counts that could not be had."""
        commands = answer["commands"]
        self.measured = [read_measured(it) for it in commands]
        """One for each function, or with `worst=True` two."""
        self.time = self.measured[[it["time"] for it in commands].index(answer["time"])].time
        """Of several, this and `space` are those of the one that fared worst."""
        self.space = self.measured[[it["space"] for it in commands].index(answer["space"])].space

    def __getitem__(self, name: str) -> Measured:
        """The function of this name, on the input on which it fared worst."""
        own = [it for it in reversed(self.measured) if it.name == name]
        if not own:
            raise KeyError(name)
        return max(own, key=lambda it: max(SEVERITY[it.time.verdict], SEVERITY[it.space.verdict]))

    @property
    def rows(self) -> list[dict[str, Any]]:
        """For each function and size: `function`, `n`, and the median of each metric measured."""
        rows = []
        for measured in self.measured:
            by_size: dict[int, dict[str, float]] = {}
            for metric, costs in measured.costs.items():
                for cost in costs:
                    by_size.setdefault(cost.size, {})[metric] = cost.value
            names = {"function": measured.name, **({"input": measured.input} if self.worst else {})}
            rows += [{**names, "n": size, **by_size[size]} for size in sorted(by_size)]
        return rows

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write the report folder, in place of any earlier one there. Return its page."""
        self._record.save(Path(folder))
        return Path(folder) / "index.html"

    def __repr__(self) -> str:
        return _display.as_text(self)

    def _repr_html_(self) -> str:
        return _display.as_html(self, self._record)
