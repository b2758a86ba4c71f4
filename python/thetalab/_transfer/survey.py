"""Import modules in a fresh interpreter, and describe them. This runs in a process of its own."""

from __future__ import annotations

import importlib
import os
import pickle
import sys
import traceback
import warnings
from pathlib import Path
from types import ModuleType
from typing import Any, Dict, NamedTuple

from . import anatomy, origins

# The labels of the attributes of a standard module, and of each class that it defines.
Labels = Dict[anatomy.Address, Dict[str, str]]


class Node(NamedTuple):
    """One object of a fresh module."""

    label: str
    digest: int = 0
    # Each member's number among the nodes, or its label if it is not looked into.
    members: dict[str, int | str] = {}


class Survey(NamedTuple):
    # The number of each module's node. Standard modules and tools have none.
    roots: dict[str, int]
    nodes: list[Node]
    standard: dict[str, Labels]
    loaded: set[str]
    # The traceback of each import that failed.
    failures: dict[str, str]


def main(request: str, reply: str) -> None:
    names = Path(request).read_text("utf-8").split()
    # What the modules put in temporary files is then removed with the request.
    os.environ["TMPDIR"] = str(Path(request).parent)
    failures = {}
    for name in names:
        try:
            importlib.import_module(name)
        except BaseException as error:
            failures[name] = describe(error)
    warnings.simplefilter("ignore")
    # Our `__main__`, under any name, has nothing to do with the caller's.
    loaded = sys.modules.copy().items()
    script = sys.modules["__main__"]
    modules = {name: it for name, it in loaded if origins.namespace(it) and it is not script}
    standard = {name: labels(name) for name in names if origins.is_standard(name)}
    graph = Graph(modules)
    survey = Survey(graph.roots, graph.nodes, standard, set(modules), failures)
    Path(reply).write_bytes(pickle.dumps(survey))
    # An ordinary exit would wait for the threads that the modules have started.
    os._exit(0)


def describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    users = [it for it in frames if "importlib" not in it.filename]
    lines = traceback.format_list(users) + traceback.format_exception_only(type(error), error)
    return "".join(lines).rstrip()


def labels(name: str) -> Labels:
    module = sys.modules.get(name)
    owners: dict[anatomy.Address, object] = {(name,): module}
    for key, value in origins.namespace(module).items():
        if issubclass(type(value), type) and origins.home_of(value) == name:
            owners[name, anatomy.ATTRIBUTE + key] = value
    return {
        address: {key: anatomy.label(it) for key, it in anatomy.attributes(owner).items()}
        for address, owner in owners.items()
    }


class Graph:
    """All the objects that can be reached from the modules that are neither standard nor tools."""

    def __init__(self, modules: dict[str, ModuleType]) -> None:
        self.nodes: list[Node] = []
        self.objects: list[object] = []
        self.numbers: dict[int, int] = {}
        others = {name for name in modules if origins.is_standard(name) or origins.is_tool(name)}
        self.not_the_users = {
            id(it) for name in others for it in origins.namespace(modules[name]).values()
        }
        self.not_the_users |= {id(origins.namespace(it)) for it in modules.values()}
        own = [name for name in modules if name not in others]
        self.roots = {name: self.number(modules[name]) for name in own}
        # The list grows as members are met.
        for value in self.objects:
            members = {key: self.refer(it) for key, it in anatomy.members(value).items()}
            self.nodes.append(Node(anatomy.label(value), anatomy.digest(value), members))

    def number(self, value: object) -> int:
        if id(value) not in self.numbers:
            self.numbers[id(value)] = len(self.objects)
            self.objects.append(value)
        return self.numbers[id(value)]

    def refer(self, value: Any) -> int | str:
        return anatomy.label(value) if self.is_closed(value) else self.number(value)

    def is_closed(self, value: Any) -> bool:
        kind = type(value)
        if kind in anatomy.ATOMS or issubclass(kind, ModuleType):
            return True
        if issubclass(kind, type):
            is_standard = origins.is_standard(origins.home_of(value))
            return is_standard or not anatomy.is_written_in_python(value)
        if id(value) in self.not_the_users:
            # A constant is looked into all the same, since a label does not tell it from another.
            return callable(value) or not (anatomy.is_opaque(kind) or kind in (tuple, frozenset))
        # A logger leads to all other loggers, and to the handlers of the test runner.
        return anatomy.is_running(value) or "logging.Logger" in anatomy.class_names(value)
