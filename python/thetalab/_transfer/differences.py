"""Pair the caller's objects with those of freshly imported modules, and list what has changed."""

from __future__ import annotations

import collections
import contextlib
import contextvars
import sys
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from . import anatomy, origins
from .anatomy import ATTRIBUTE, Address
from .changes import Change, DeleteAttribute, Refill, SetAttribute, SetContextVariable
from .survey import Labels, Node, Survey

# A smaller hash comes from a number, and is the same everywhere.
LEAST_HASH = 2**32


class Known(NamedTuple):
    """An object that the worker will have too. It is kept here so that its id stays its own."""

    value: object
    address: Address


class StandardDifferences:
    """The patches in the standard library.

    Its modules are full of caches and of the state of this process, so only functions, classes
    and constants with public names are compared.
    """

    def __init__(self, fresh: dict[str, Labels]) -> None:
        self.known: dict[int, Known] = {}
        self.changes: list[Change] = []
        # By label, the address of each original that a patch has replaced, and may still call.
        self.replaced: dict[str, Address] = {}
        for name, module in sys.modules.copy().items():
            is_stub = not origins.namespace(module)
            for address, labels in ({} if is_stub else fresh.get(name, {})).items():
                self.compare_at(module, address, labels)

    def compare_at(self, module: ModuleType, address: Address, labels: dict[str, str]) -> None:
        is_class = len(address) > 1
        owner = origins.namespace(module).get(address[1][1:]) if is_class else module
        if is_class and id(owner) not in self.known:
            return
        if not is_class:
            self.known.setdefault(id(module), Known(module, address))
        for name, value in anatomy.attributes(owner).items():
            place = (*address, ATTRIBUTE + name)
            if anatomy.label(value) == labels.get(name):
                if has_identity(value) and not issubclass(type(value), ModuleType):
                    self.known.setdefault(id(value), Known(value, place))
            elif not name.startswith("_") and is_patch(owner, value, labels.get(name)):
                self.changes.append(SetAttribute(owner, name, value))
                self.replaced[labels.get(name, "")] = place


def is_patch(owner: object, value: object, fresh_label: str | None) -> bool:
    if type(value) in anatomy.ATOMS:
        # What starts as None is filled in on first use, as `tempfile.tempdir` is.
        return fresh_label not in (None, "None")
    # The streams and hooks in `sys` are those of this process.
    if owner is sys or origins.belongs_to_tool(value):
        return False
    home = origins.home_of(value)
    if home == "unittest.mock" or not origins.is_standard(home):
        return True
    return callable(value) and fresh_label not in (None, "None")


def has_identity(value: object) -> bool:
    return type(value) not in anatomy.ATOMS and type(value) not in (tuple, frozenset)


class Differences:
    """The changes in all other modules, at any depth."""

    def __init__(self, survey: Survey, standard: StandardDifferences) -> None:
        self.nodes = survey.nodes
        self.known = dict(standard.known)
        self.changes = list(standard.changes)
        # The modules that something else stands in for, in `sys.modules`.
        self.substituted: list[str] = []
        self.number_of: dict[int, int] = {}
        self.taken: set[int] = set()
        self.pending: collections.deque[Known] = collections.deque()
        # In this order, a module comes after those that it imports, so an object is met at home.
        for name, module in sys.modules.copy().items():
            if name in survey.roots and not self.pair(module, survey.roots[name], (name,)):
                self.substituted.append(name)
        while self.pending:
            self.compare(self.pending.popleft())

    def pair(self, value: Any, fresh: int | str, address: Address) -> bool:
        """Whether the fresh object is the value's counterpart, or can be changed into it."""
        if isinstance(fresh, str):
            if anatomy.label(value) != fresh:
                return False
        elif id(value) in self.number_of:
            return self.number_of[id(value)] == fresh
        elif fresh in self.taken or not self.is_alike(value, self.nodes[fresh], address):
            return False
        elif has_identity(value):
            self.number_of[id(value)] = fresh
            self.taken.add(fresh)
            self.pending.append(Known(value, address))
        if has_identity(value):
            self.known.setdefault(id(value), Known(value, address))
        return True

    def is_alike(self, value: Any, node: Node, address: Address) -> bool:
        """Whether the two agree in all that cannot be changed afterwards."""
        if anatomy.label(value) != node.label:
            return False
        return can_be_refilled(value) or self.has_same_contents(value, node, address)

    def has_same_contents(self, value: Any, node: Node, address: Address) -> bool:
        contents = anatomy.contents(value)
        fresh = {key: it for key, it in node.members.items() if not key.startswith(ATTRIBUTE)}
        shared = [key for key in contents if key in fresh]
        # Every member is paired, even after one has differed, so that the others are not copied.
        paired = [self.pair(contents[key], fresh[key], (*address, key)) for key in shared]
        is_whole = len(shared) == len(contents) == len(fresh)
        return is_whole and all(paired) and anatomy.digest(value) == node.digest

    def compare(self, known: Known) -> None:
        owner: Any = known.value
        node = self.nodes[self.number_of[id(owner)]]
        attributes = anatomy.attributes(owner)
        for name, value in attributes.items():
            key = ATTRIBUTE + name
            fresh = node.members.get(key)
            if fresh is not None and self.pair(value, fresh, (*known.address, key)):
                continue
            if matters(owner, name, value):
                self.changes.append(SetAttribute(owner, name, value))
        for key in node.members:
            is_gone = key.startswith(ATTRIBUTE) and key[1:] not in attributes
            if is_gone and not is_submodule(owner, key[1:], node.members[key]):
                self.changes.append(DeleteAttribute(owner, key[1:]))
        if can_be_refilled(owner) and not self.has_same_contents(owner, node, known.address):
            is_variable = type(owner) is contextvars.ContextVar
            self.changes.append(
                SetContextVariable(owner, owner.get(None))
                if is_variable
                else Refill(owner, anatomy.items(owner))
            )


def can_be_refilled(value: object) -> bool:
    return anatomy.base_among(value, (*anatomy.REFILLABLE, contextvars.ContextVar)) is not None


def matters(owner: object, name: str, value: object) -> bool:
    """Whether a new value of an attribute is a change that the worker needs."""
    if issubclass(type(value), ModuleType):
        return not is_submodule(owner, name, anatomy.label(value))
    if is_cached_hash(owner, value):
        return False
    # A tool's stream or hook is best left as it is. Its functions are the user's choice.
    return type(value) is FunctionType or not origins.belongs_to_tool(value)


def is_cached_hash(owner: object, value: object) -> bool:
    """Another process gives the same object another hash."""
    with contextlib.suppress(Exception):
        return (
            type(value) is int and abs(value) > LEAST_HASH and hash(owner) in (value, hash(value))
        )
    return False


def is_submodule(package: object, name: str, label: int | str) -> bool:
    """A package gains an attribute for each of its modules that anything imports."""
    return label == f"module {origins.namespace(package).get('__name__')}.{name}"
