"""List the bounds that a test run has checked, and keep their reports if that is asked for."""

from __future__ import annotations

import re
import zlib
from pathlib import Path
from typing import Any, Generator, TypedDict

import pytest

from . import _assertions
from ._result import Estimate, Result

# A test's name with its parameters can be longer than a file's name may be.
LONGEST_FOLDER_NAME = 100
COLOURS = {"confirmed": "green", "refuted": "red", "crashed": "red", "inconclusive": "yellow"}


class Bound(TypedDict):
    """This is plain data, which pytest-xdist can send with a test's report."""

    test: str
    claim: str
    verdict: str
    evidence: str


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("thetalab").addoption(
        "--thetalab-reports",
        metavar="DIR",
        help="keep the report of each assert_time and assert_space in a folder under DIR",
    )


def pytest_configure(config: pytest.Config) -> None:
    chosen = config.getoption("--thetalab-reports")
    bounds = Bounds(config.invocation_params.dir / chosen if chosen else None)
    config.pluginmanager.register(bounds, "thetalab-bounds")
    _assertions.listeners.append(bounds.add)
    config.add_cleanup(lambda: _assertions.listeners.remove(bounds.add))


class Bounds:
    def __init__(self, reports: Path | None) -> None:
        self.reports = reports
        self.test = "collection"
        self.checked_in_test = 0
        # Under xdist, a bound is checked in one process and listed in another.
        self.unreported: list[Bound] = []
        self.reported: list[Bound] = []

    def add(self, result: Result, estimate: Estimate) -> None:
        self.checked_in_test += 1
        if self.reports:
            result.save(self.reports / folder_name(self.test, self.checked_in_test))
        is_space = estimate is result.space
        fit = [f"best fit {estimate.best_fit}"] if estimate.best_fit else []
        decider = "the clock" if estimate.metric == "seconds" else estimate.metric
        bound = Bound(
            test=self.test,
            claim=f"{estimate.claim} {'space' if is_space else 'time'}",
            verdict=_assertions.outcome(result, estimate),
            evidence=", ".join(fit if is_space else [*fit, f"by {decider}"]),
        )
        self.unreported.append(bound)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.test, self.checked_in_test = nodeid, 0

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if self.unreported:
            report.thetalab_bounds, self.unreported = self.unreported, []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.reported += getattr(report, "thetalab_bounds", [])

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if not self.reported:
            return
        terminalreporter.section("bounds checked by thetalab")
        verdict_width = max(len(it["verdict"]) for it in self.reported)
        claim_width = max(len(it["claim"]) for it in self.reported)
        for bound in sorted(self.reported, key=lambda it: it["test"]):
            verdict, evidence = bound["verdict"], bound["evidence"]
            terminalreporter.write(verdict.ljust(verdict_width), **{COLOURS[verdict]: True})
            line = f"  {bound['claim']:{claim_width}}  {bound['test']}"
            terminalreporter.write(f"{line}  ({evidence})\n" if evidence else f"{line}\n")
        if self.reports:
            terminalreporter.write_line(f"Reports: {self.reports}")


def folder_name(test: str, number: int) -> str:
    """The checksum tells apart the tests whose names differ only in what is left out."""
    readable = re.sub(r"[^\w.]+", "-", test, flags=re.ASCII)[-LONGEST_FOLDER_NAME:].strip("-.")
    checksum = zlib.crc32(test.encode("utf-8", "replace"))
    return f"{readable}-{checksum:08x}" + (f"-{number}" if number > 1 else "")
