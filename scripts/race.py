#!/usr/bin/env python3
"""Race thetalab against the libraries people use today, and print a Markdown table.

Exits 0 when every race was run (a missed target is a finding), 1 when two answers disagree,
and 2 when a race could not be run.
"""

import argparse
import importlib
import pkgutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import races
from racing import Race, Track, binary, peers, table
from racing.errors import Disagreement, RaceError
from racing.timing import Result, run_race


def known_problems() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(races.__path__))


def parse_arguments() -> argparse.Namespace:
    problems = known_problems()
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="example: python3 scripts/race.py laser --out race.md"
    )
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help=f"{', '.join(problems)} (default: all)")
    add("--bin", type=Path, metavar="PATH", help="a thetalab binary (default: build this one)")
    add("--out", type=Path, metavar="FILE.md", help="also write the table there")
    add("--only", default="", metavar="TEXT", help="only the workloads with this in their name")
    add("--rounds", type=int, metavar="N", help="runs of each entrant (default: set by each race)")
    arguments = parser.parse_args()

    for problem in arguments.problems:
        if problem not in problems:
            parser.error(f"there is no race for '{problem}'; choose from {', '.join(problems)}")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error(f"--rounds is {arguments.rounds}; give at least 1")
    if arguments.out and (arguments.out.is_dir() or not arguments.out.parent.is_dir()):
        parser.error(f"--out is '{arguments.out}'; name a file in a folder that exists")
    arguments.problems = arguments.problems or problems
    return arguments


def races_of(problem: str, thetalab: Path) -> Iterator[Race]:
    module = importlib.import_module(f"races.{problem.replace('-', '_')}")
    with tempfile.TemporaryDirectory(prefix="thetalab-race-") as folder:
        yield from module.races(Track(thetalab, problem, Path(folder)))


def run(arguments: argparse.Namespace) -> None:
    peers.ensure_installed()
    peers.hold_to_one_thread()
    peers.hold_to_avx2()
    peers.locate_mkl()
    thetalab = binary.given(arguments.bin) if arguments.bin else binary.build()

    results: list[tuple[str, Result]] = []
    for problem in arguments.problems:
        for race in races_of(problem, thetalab):
            if arguments.only.casefold() in race.workload.casefold():
                print(f"{problem}: {race.workload}", file=sys.stderr)
                results += [(problem, result) for result in run_race(race, arguments.rounds)]
    if not results:
        raise RaceError(f"no workload has '{arguments.only}' in its name; try without --only")

    page = table.page(results, binary.version(thetalab))
    print(page, end="")
    if arguments.out:
        arguments.out.write_text(page, encoding="utf-8")


def main() -> int:
    try:
        run(parse_arguments())
    except (RaceError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1 if isinstance(error, Disagreement) else 2
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
