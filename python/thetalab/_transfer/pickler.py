"""A pickler that names what the worker has already, and copies the rest as well as it can."""

from __future__ import annotations

import contextlib
import importlib
import operator
import pickle
import sys
from types import CellType, FunctionType, ModuleType
from typing import IO, Any

import cloudpickle

from . import anatomy, copies, functions, instances, origins
from .anatomy import ATTRIBUTE, Address
from .differences import Known
from .functions import Reduction
from .stand_ins import Absent, DeferredModule

THIS_PACKAGE = __name__.rpartition(".")[0]


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """`surveyed` are the modules that the worker is going to import."""

    def __init__(
        self,
        file: IO[bytes],
        known: dict[int, Known],
        replaced: dict[str, Address],
        surveyed: set[str],
    ) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.known = known
        self.replaced = replaced
        self.surveyed = surveyed
        # The number that stands in the pickle for each object that the worker has already.
        self.addresses: dict[Address, int] = {}
        # The modules that the worker must import.
        self.needed: set[str] = set()
        # The files, or a notebook's cells, from which functions have been copied.
        self.copied_from: set[str] = set()

    def persistent_id(self, value: object) -> int | None:
        if type(value) in anatomy.ATOMS:
            return None
        address = self.address_of(value)
        return None if address is None else self.addresses.setdefault(address, len(self.addresses))

    def address_of(self, value: object) -> Address | None:
        if known := self.known.get(id(value)):
            return known.address
        for stream in ("stdin", "stdout", "stderr"):
            if value is getattr(sys, stream):
                return "sys", ATTRIBUTE + stream
        if self.replaced and callable(value) and origins.is_standard(origins.home_of(value)):
            return self.replaced.get(anatomy.label(value))
        return None

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is FunctionType:
            return self.reduce_function(value)
        if kind is CellType:
            return functions.reduce_cell(value)
        if issubclass(kind, ModuleType):
            return self.reduce_module(value)
        if issubclass(kind, type):
            return self.reduce_class(value)
        with contextlib.suppress(Exception):
            if origins.home_of(kind).startswith(THIS_PACKAGE) or not origins.belongs_to_tool(value):
                return self.reduce_instance(value)
        return Absent, (name_of(kind),)

    def is_imported(self, name: str) -> bool:
        """Whether the worker imports this module. If not, the parts that it needs are copied."""
        if name in self.surveyed or name in self.needed:
            return True
        if origins.is_test(name) or not origins.is_importable(name):
            return False
        self.needed.add(name)
        return True

    def reduce_function(self, function: FunctionType) -> Any:
        home = origins.home_of(function)
        # These are the makers that the reductions name.
        if home.startswith((THIS_PACKAGE, "cloudpickle")):
            return NotImplemented
        # Only another test of the same class can name an assertion of ours.
        if home.startswith("thetalab."):
            return Absent, ("function",)
        is_in_module = function.__globals__ is origins.namespace(sys.modules.get(home))
        if is_in_module and self.is_imported(home):
            return functions.reduce_function(function, module_is_imported=True)
        self.copied_from.add(function.__code__.co_filename)
        named = functions.named_modules(function)
        self.needed |= {it for it in named if origins.is_importable(it) and not origins.is_tool(it)}
        return functions.reduce_function(function, module_is_imported=False)

    def reduce_module(self, module: ModuleType) -> Reduction:
        name = origins.home_of(module)
        if origins.is_tool(name):
            return DeferredModule, (name,)
        if sys.modules.get(name) is module and origins.is_importable(name):
            self.needed.add(name)
            return importlib.import_module, (name,)
        arguments = (name, id(origins.namespace(module)))
        return functions.module_copy, arguments, anatomy.attributes(module)

    def reduce_class(self, cls: type) -> Any:
        home = origins.home_of(cls)
        is_ours = home.startswith(THIS_PACKAGE)
        if is_ours or not origins.namespace(sys.modules.get(home)) or self.is_imported(home):
            return super().reducer_override(cls)
        was_registered = home in cloudpickle.list_registry_pickle_by_value()
        cloudpickle.register_pickle_by_value(sys.modules[home])
        try:
            return super().reducer_override(cls)
        finally:
            if not was_registered:
                cloudpickle.unregister_pickle_by_value(sys.modules[home])

    def reduce_instance(self, value: Any) -> Any:
        if reduction := copies.reduce(value):
            return reduction
        if anatomy.is_running(value):
            raise TypeError("a copy would wait for ever for its other half")
        reducer = self.dispatch_table.get(type(value))
        if reducer is None and instances.is_plain(value):
            return instances.reduce_plain(value)
        found = reducer(value) if reducer else value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        if not isinstance(found, str):
            return instances.guarded(found, name_of(type(value)))
        # This is the name of a global, as for a function that is written in C.
        home = pickle.whichmodule(value, found)  # type: ignore[attr-defined]
        is_there = operator.attrgetter(found)(sys.modules[home]) is value
        return found if is_there and self.is_imported(home) else (Absent, (name_of(type(value)),))


def name_of(cls: type) -> str:
    return f"{origins.home_of(cls)}.{cls.__qualname__}".replace("builtins.", "")
