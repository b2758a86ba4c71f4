"""What the worker gets in place of the things that are not carried to it."""

from __future__ import annotations

import importlib
import sys
from pathlib import Path
from typing import Any, NoReturn

from . import origins

# The user's code may catch an exception, so the worker also leaves word in these files.
ABSENT_FILE = "absent"
LATE_IMPORT_FILE = "late-import"
OPERATORS = (
    "call iter next aiter anext await enter exit aenter aexit len contains reversed getitem "
    "setitem delitem setattr lt le gt ge add radd sub rsub mul rmul int float index fspath"
)

# Where those files go. It is None until everything has been unpacked.
folder: Path | None = None


class CannotMeasure(BaseException):
    """Ends a call that would not be the one that the caller makes."""


def stop(file: str, message: str) -> NoReturn:
    if folder is not None:
        (folder / file).write_text(message, "utf-8", "replace")
    raise CannotMeasure(message)


class Absent:
    """Stands for an object that cannot be copied. That does no harm unless the call uses it."""

    __slots__ = ("__kind", "__weakref__")

    def __init__(self, kind: str) -> None:
        object.__setattr__(self, "_Absent__kind", kind)

    def __bool__(self) -> bool:
        return True

    def __setstate__(self, state: object) -> None:
        """An object that could not be rebuilt still gets the state that was meant for it."""

    def __getattr__(self, name: str) -> Any:
        # Python and the worker look for special attributes on any object.
        if name.startswith("__"):
            raise AttributeError(name)
        # Unpickling gets a bound method in this way, and does not call it.
        return self if folder is None else self.refuse()

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """A test of its class by the user's code would take the wrong branch."""
        asker = str(sys._getframe(1).f_globals.get("__name__"))
        is_users = not asker.startswith("thetalab") and not origins.is_standard(asker)
        return self.refuse() if is_users else Absent

    def refuse(self, *_: object, **__: object) -> NoReturn:
        frame: Any = sys._getframe()
        while frame.f_globals is globals():
            frame = frame.f_back
        code = frame.f_code
        is_users = not str(frame.f_globals.get("__name__")).startswith("thetalab")
        user = f"{code.co_name} ({code.co_filename}:{frame.f_lineno})" if is_users else "The call"
        stop(ABSENT_FILE, f"{user} uses an object of type {self.__kind}")


for operator in OPERATORS.split():
    setattr(Absent, f"__{operator}__", Absent.refuse)


class DeferredModule:
    """Stands for a module of pytest, which a rewritten `assert` names but uses only to fail."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        finders = sys.meta_path[:]
        sys.meta_path[:] = [it for it in finders if not isinstance(it, ImportGuard)]
        try:
            return getattr(importlib.import_module(self.__name__), name)
        finally:
            sys.meta_path[:] = finders


class ImportGuard:
    """Stops the import of a module that the caller has loaded and may have changed.

    The caller then packs that module's changes too, and starts again.
    """

    def __init__(self, unchecked: set[str]) -> None:
        self.unchecked = unchecked

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.unchecked:
            stop(LATE_IMPORT_FILE, name)
