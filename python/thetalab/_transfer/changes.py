"""The changes that bring a freshly imported module to the state that it has in the caller."""

from __future__ import annotations

import contextvars
import threading
from typing import Any, NamedTuple, Union

from . import anatomy


class SetAttribute(NamedTuple):
    owner: Any
    name: str
    value: Any

    def apply(self) -> None:
        variables = anatomy.own_dictionary(self.owner)
        # A property of the same name must not get a say. Python must hear of a change to a class.
        if type(variables) is dict and self.name not in anatomy.slots(type(self.owner)):
            variables[self.name] = self.value
        else:
            setter: Any = plain_class(self.owner).__setattr__
            setter(self.owner, self.name, self.value)


class DeleteAttribute(NamedTuple):
    owner: Any
    name: str

    def apply(self) -> None:
        deleter: Any = plain_class(self.owner).__delattr__
        deleter(self.owner, self.name)


class Refill(NamedTuple):
    """A container is changed in place, since other objects may hold it too."""

    owner: Any
    items: list[Any]

    def apply(self) -> None:
        base = anatomy.base_among(self.owner, anatomy.REFILLABLE)
        base.clear(self.owner)
        if base in anatomy.MAPPINGS:
            for key, value in self.items:
                base.__setitem__(self.owner, key, value)
        else:
            (base.update if base in anatomy.SETS else base.extend)(self.owner, self.items)


class SetContextVariable(NamedTuple):
    owner: contextvars.ContextVar[Any]
    value: Any

    def apply(self) -> None:
        self.owner.set(self.value)


Change = Union[SetAttribute, DeleteAttribute, Refill, SetContextVariable]


def plain_class(owner: object) -> type:
    """The class whose methods store an attribute with no say for a frozen or a validating class."""
    if issubclass(type(owner), threading.local):
        return threading.local
    return next(it for it in type(owner).__mro__ if not anatomy.is_written_in_python(it))
