"""The binary's answer, as objects."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from . import _binary, _display
from ._record import Record

Verdict = Literal["confirmed", "refuted", "inconclusive"]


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
    """What was found of one function."""

    name: str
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

    def __init__(self, answer: dict[str, Any], record: Record) -> None:
        self._record = record
        self.json = answer
        """The answer of `thetalab measure --json`."""
        commands = answer["commands"]
        self.functions = {it["name"]: read_measured(it) for it in commands}
        self.notices: list[str] = [_binary.in_python_terms(it) for it in answer["notices"]]
        """Timeouts, failures, and counts that could not be had."""
        worst_time = next(it for it in commands if it["time"] == answer["time"])
        worst_space = next(it for it in commands if it["space"] == answer["space"])
        self.time = read_estimate(worst_time, "time")
        """Of several functions, this and `space` are those of the one that fared worst."""
        self.space = read_estimate(worst_space, "space")

    def __getitem__(self, name: str) -> Measured:
        return self.functions[name]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """For each function and size: `function`, `n`, and the median of each metric measured."""
        rows = []
        for name, measured in self.functions.items():
            by_size: dict[int, dict[str, float]] = {}
            for metric, costs in measured.costs.items():
                for cost in costs:
                    by_size.setdefault(cost.size, {})[metric] = cost.value
            rows += [{"function": name, "n": size, **by_size[size]} for size in sorted(by_size)]
        return rows

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write the report folder, in place of any earlier one there. Return its page."""
        self._record.save(Path(folder))
        return Path(folder) / "index.html"

    def __repr__(self) -> str:
        return _display.as_text(self)

    def _repr_html_(self) -> str:
        return _display.as_html(self, self._record)
