"""Rebuild the caller's callables, and the state around them. This runs in the worker."""

from __future__ import annotations

import builtins
import contextlib
import functools
import importlib
import inspect
import pickle
import sys
from pathlib import Path
from types import ModuleType
from typing import IO, Any, Callable, NamedTuple

from . import anatomy, origins, stand_ins
from .anatomy import Address
from .changes import Change, SetAttribute
from .settings import Settings

MANIFEST_FILE = "manifest.pickle"
OBJECTS_FILE = "objects.pickle"
SOURCES_FILE = "thetalab_sources.py"

# The unpickler holds all that it has made, of which some may have only weak references otherwise.
kept: list[object] = []


class Manifest(NamedTuple):
    """What must be known before the objects can be unpickled."""

    imports: list[str]
    # Of the objects that the pickle names by number.
    addresses: list[Address]
    # The modules that the caller has loaded, and whose changes were not looked for.
    unchecked: set[str]
    settings: Settings


class Unpickler(pickle.Unpickler):
    def __init__(self, file: IO[bytes], addresses: list[Address]) -> None:
        super().__init__(file)
        # An address is one in the fresh modules, so all are looked up before anything is changed.
        self.objects = look_up(addresses)

    def persistent_load(self, number: int) -> object:
        return self.objects[number]

    def find_class(self, module: str, name: str) -> Any:
        try:
            return super().find_class(module, name)
        except AttributeError:
            return stand_ins.Absent(f"{module}.{name}")


def look_up(addresses: list[Address]) -> list[object]:
    @functools.lru_cache(maxsize=None)
    def members_at(address: Address) -> dict[str, Any]:
        return anatomy.members(object_at(address))

    def object_at(address: Address) -> object:
        if len(address) == 1:
            return importlib.import_module(address[0])
        return members_at(address[:-1])[address[-1]]

    return [object_at(it) for it in addresses]


@functools.lru_cache(maxsize=None)
def unpack(folder: Path) -> dict[str, Callable[..., object]]:
    """A worker may load the entry file twice, and the modules are fresh only the first time."""
    manifest: Manifest = pickle.loads((folder / MANIFEST_FILE).read_bytes())
    # A search for the worst case takes its words and patterns from the sources that it sees read.
    (folder / SOURCES_FILE).read_bytes()
    for name in manifest.imports:
        importlib.import_module(name)
    with (folder / OBJECTS_FILE).open("rb") as file:
        unpickler = Unpickler(file, manifest.addresses)
        kept.append(unpickler)
        try:
            substitutes, changes, callables = unpickler.load()
        except Exception as error:
            problem = f"The function holds an object that fails to unpickle with {error!r}"
            raise stand_ins.CannotMeasure(problem) from None
    callables = {name: keep_own_seed(it) for name, it in callables.items()}
    manifest.settings.apply()
    shield_worker(changes)
    sys.modules.update(substitutes)
    for change in changes:
        change.apply()
    sys.meta_path.insert(0, stand_ins.ImportGuard(manifest.unchecked))
    stand_ins.folder = folder
    return dict(callables)


def keep_own_seed(function: Callable[..., object]) -> Callable[..., object]:
    """The worker gives its seed to any parameter of that name, even to one that has a value."""
    with contextlib.suppress(Exception):
        seed = inspect.signature(function).parameters["seed"]
        if seed.default is not seed.empty:
            bound = functools.partial(function)
            vars(bound).update(getattr(function, "__dict__", {}), __signature__=inspect.Signature())
            return bound
    return function


def shield_worker(changes: list[Change]) -> None:
    """Let the worker keep the real clock, files and so on where the user has mocked them."""
    ours = [vars(it) for name, it in sys.modules.items() if name.startswith("thetalab_worker")]
    for change in changes:
        if not isinstance(change, SetAttribute) or not callable(change.value):
            continue
        original = origins.namespace(change.owner)
        if change.name not in original:
            continue
        copy = ModuleType(original["__name__"])
        vars(copy).update(original)
        for variables in ours:
            variables.update({name: copy for name, it in variables.items() if it is change.owner})
            if change.owner is builtins:
                variables.setdefault(change.name, original[change.name])
