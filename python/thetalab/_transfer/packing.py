"""Write callables, and the state around them, to a folder from which the worker loads them."""

from __future__ import annotations

import io
import linecache
import pickle
import sys
import warnings
from pathlib import Path
from typing import Callable

from .. import _processes
from .._errors import MeasurementError
from . import origins, stand_ins
from .differences import Differences, StandardDifferences
from .pickler import Pickler
from .settings import Settings
from .survey import Labels, Survey
from .unpacking import MANIFEST_FILE, OBJECTS_FILE, SOURCES_FILE, Manifest

# The worker loads this as it would a user's file.
ENTRY_FILE = "thetalab_callables.py"
ENTRY = """\
import pathlib, sys
from thetalab._transfer.unpacking import unpack
globals().update(unpack(pathlib.Path(__file__).parent))
"""
SURVEY = """\
import sys
from thetalab._transfer.survey import main
main(*sys.argv[1:])
"""
ADVICE = (
    "Every call is measured in a fresh interpreter. Make that object inside the function, or in "
    "the one given as input=."
)
LONGEST_SURVEY_SECONDS = 300
# Importing these does something, such as opening a browser.
NEVER_SURVEYED = {"antigravity", "this", "idlelib", "turtledemo", "__main__"}

# The standard library is the same for every measurement, so each module is surveyed once.
standard_labels: dict[str, Labels] = {}


class Parcel:
    """The callables have names that are identifiers, by which the worker will ask for them."""

    def __init__(self, callables: dict[str, Callable[..., object]], folder: Path) -> None:
        self.callables = callables
        self.folder = folder
        self.survey = Survey(roots={}, nodes=[], standard={}, loaded=set(), failures={})
        # The modules that the worker must import, and those that it should if it can.
        self.needed: set[str] = set()
        self.wanted: set[str] = set()
        # The entries of `sys.modules` that no import gives, such as a test's stub.
        # A stub of a standard module is known at once, since the worker may have the real one.
        standard = sys.modules.keys() & getattr(sys, "stdlib_module_names", ())
        self.substitutes = {it for it in standard if not origins.namespace(sys.modules[it])}

    def target(self, name: str) -> str:
        """The FILE:FUNCTION of one of the callables."""
        return f"{self.folder / ENTRY_FILE}:{name}"

    def pack(self) -> None:
        loaded = [it for it in sys.modules.copy() if NEVER_SURVEYED.isdisjoint(it.split("."))]
        unseen = [it for it in loaded if origins.is_standard(it) and it not in standard_labels]
        if unseen:
            found = self.run_survey(unseen).standard
            standard_labels.update({name: found.get(name, {}) for name in unseen})
        # Looking into other people's objects sets off their warnings.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            standard = StandardDifferences(standard_labels)
            # A change may hold objects of further modules, which have changes of their own.
            while not self.try_packing(standard):
                self.extend_survey()

    def try_packing(self, standard: StandardDifferences) -> bool:
        """Write the files, unless they would need a module that has not been surveyed."""
        differences = Differences(self.survey, standard)
        substituted = self.substitutes.union(differences.substituted)
        substitutes = {name: sys.modules[name] for name in substituted}
        objects = io.BytesIO()
        pickler = Pickler(objects, differences.known, standard.replaced, self.survey.loaded)
        try:
            pickler.dump((substitutes, differences.changes, self.callables))
        except Exception as error:
            raise MeasurementError(
                f"The function holds something that cannot be copied: {error}\n{ADVICE}"
            ) from None
        self.needed |= pickler.needed
        if any(not origins.is_standard(it) for it in self.needed - self.survey.loaded):
            return False
        importable = (self.needed | self.wanted) - set(self.survey.failures)
        unchecked = {it for it in sys.modules.copy() if not origins.is_standard(it)}
        manifest = Manifest(
            imports=in_import_order(importable),
            addresses=list(pickler.addresses),
            unchecked=unchecked - self.survey.loaded,
            settings=Settings.current(),
        )
        (self.folder / MANIFEST_FILE).write_bytes(pickle.dumps(manifest))
        (self.folder / OBJECTS_FILE).write_bytes(objects.getvalue())
        sources = [line for it in sorted(pickler.copied_from) for line in linecache.getlines(it)]
        (self.folder / SOURCES_FILE).write_text("".join(sources), "utf-8", "replace")
        (self.folder / ENTRY_FILE).write_text(with_search_path(ENTRY), "utf-8")
        return True

    def extend_survey(self) -> None:
        names = [it for it in self.needed | self.wanted if not origins.is_standard(it)]
        self.survey = self.run_survey(in_import_order(set(names)))
        for name in sorted(self.needed.intersection(names) - self.survey.loaded):
            raise MeasurementError(
                f"The function needs the module {name}, which a fresh interpreter cannot import:\n"
                + self.survey.failures.get(name, "")
            )

    def run_survey(self, names: list[str]) -> Survey:
        request, reply = self.folder / "survey-request", self.folder / "survey-reply"
        request.write_text("\n".join(names), "utf-8")
        command = [sys.executable, "-c", with_search_path(SURVEY), str(request), str(reply)]
        ended = _processes.run(command, self.folder, LONGEST_SURVEY_SECONDS)
        if ended.code != 0:
            raise MeasurementError(
                f"A fresh interpreter ended with status {ended.code} while it imported the "
                f"function's modules.\n{ended.stderr}".rstrip()
            )
        survey: Survey = pickle.loads(reply.read_bytes())
        return survey

    def is_incomplete(self) -> bool:
        """After a run, whether it has stopped for want of a module that `pack` will now add."""
        absent = self.folder / stand_ins.ABSENT_FILE
        late_import = self.folder / stand_ins.LATE_IMPORT_FILE
        if late_import.exists():
            self.add_module(late_import.read_text("utf-8"))
            late_import.unlink()
            return True
        if absent.exists():
            raise MeasurementError(
                f"{absent.read_text('utf-8')}, which cannot be copied.\n{ADVICE}"
            )
        return False

    def add_module(self, name: str) -> None:
        if not origins.is_importable(name):
            self.substitutes.add(name)
            return
        self.needed.add(name)
        # A package that imports one of its modules late tends to import more, and each costs a run.
        package = name.partition(".")[0]
        siblings = [it for it in sys.modules.copy() if it.partition(".")[0] == package]
        self.wanted |= {
            it for it in siblings if origins.is_importable(it) and not origins.is_test(it)
        }


def in_import_order(names: set[str]) -> list[str]:
    return [it for it in sys.modules.copy() if it in names]


def with_search_path(source: str) -> str:
    """The source, made to find modules where this process does once its first line has run."""
    first, rest = source.split("\n", 1)
    return f"{first}\nsys.path[:] = {ascii([str(it) for it in sys.path])}\n{rest}"
