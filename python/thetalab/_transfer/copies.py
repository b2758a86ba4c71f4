"""Make working copies of common objects that cannot be pickled: locks, files, databases, mocks.

Every measured call must find the same state, so files and databases are copied into memory.
"""

from __future__ import annotations

import contextvars
import functools
import io
import os
import stat
import sys
import threading
import weakref
from typing import Any

from . import anatomy
from .functions import Reduction

LARGEST_FILE = 256 * 2**20
FILES = (io.TextIOWrapper, io.BufferedReader, io.BufferedWriter, io.BufferedRandom, io.FileIO)
CACHED_FUNCTION = type(functools.lru_cache(len))
# These bytes of a SQLite file say that it has a write-ahead log, which one in memory cannot have.
JOURNAL_BYTES = slice(18, 20)
NO_WRITE_AHEAD_LOG = b"\x01\x01"


def reduce(value: Any) -> Reduction | None:
    """How to copy the value, if it is of one of these kinds. That may fail with any exception."""
    kind = type(value)
    if kind is type(threading.Lock()) or kind is type(threading.RLock()):
        return make_lock, (kind is type(threading.RLock()),)
    if kind is contextvars.ContextVar:
        return make_context_variable, (value.name, current_value(value))
    if kind is CACHED_FUNCTION:
        return reduce_cached_function(value)
    if kind is weakref.ref:
        return weakref.ref, (value(),)
    if kind in (weakref.WeakKeyDictionary, weakref.WeakValueDictionary):
        return kind, (), None, None, iter(anatomy.items(value))
    if kind in FILES:
        return reduce_file(value)
    if kind.__module__ == "sqlite3" and kind.__name__ == "Connection":
        return reduce_database(value)
    mock = sys.modules.get("unittest.mock")
    return reduce_mock(value, mock) if mock and issubclass(kind, mock.NonCallableMock) else None


def make_lock(is_reentrant: bool) -> object:
    return threading.RLock() if is_reentrant else threading.Lock()


def current_value(variable: contextvars.ContextVar[Any]) -> list[Any]:
    try:
        return [variable.get()]
    except LookupError:
        return []


def make_context_variable(name: str, value: list[Any]) -> contextvars.ContextVar[Any]:
    return contextvars.ContextVar(name, default=value[0]) if value else contextvars.ContextVar(name)


def reduce_cached_function(function: Any) -> Reduction:
    # Python 3.8 does not tell whether the cache is typed.
    is_typed = hasattr(function, "cache_parameters") and function.cache_parameters()["typed"]
    return make_cached_function, (function.__wrapped__, function.cache_info().maxsize, is_typed)


def make_cached_function(function: Any, size: int | None, is_typed: bool) -> object:
    return functools.lru_cache(size, is_typed)(function)


def reduce_file(file: Any) -> Reduction:
    status = os.fstat(file.fileno())
    if not stat.S_ISREG(status.st_mode) or status.st_size > LARGEST_FILE:
        raise ValueError("only an ordinary file of a modest size is copied")
    file.flush()
    encoding = (file.encoding, file.errors) if type(file) is io.TextIOWrapper else None
    if not file.readable():
        return make_sink, (encoding,)
    return make_file, (os.pread(file.fileno(), status.st_size, 0), file.tell(), encoding)


def make_sink(encoding: tuple[str, str] | None) -> object:
    binary = io.BufferedWriter(io.FileIO(os.devnull, "w"))
    return io.TextIOWrapper(binary, *encoding) if encoding else binary


def make_file(content: bytes, position: int, encoding: tuple[str, str] | None) -> object:
    binary = io.BytesIO(content)
    file = io.TextIOWrapper(binary, *encoding) if encoding else binary
    file.seek(position)
    return file


def reduce_database(connection: Any) -> Reduction:
    def pragma(name: str) -> int:
        cursor = connection.cursor()
        cursor.row_factory = None
        return int(cursor.execute(f"PRAGMA {name}").fetchone()[0])

    if pragma("page_count") * pragma("page_size") > LARGEST_FILE:
        raise ValueError("only a database of a modest size is copied")
    # This takes Python 3.11, and fails on a database that is still empty.
    content = connection.serialize() if pragma("page_count") else b""
    names = ("row_factory", "text_factory", "isolation_level")
    settings = {name: getattr(connection, name) for name in names}
    return make_database, (content, pragma("foreign_keys"), settings)


def make_database(content: bytes, foreign_keys: int, settings: dict[str, Any]) -> object:
    import sqlite3

    connection = sqlite3.connect(":memory:", check_same_thread=False)
    if content:
        pages = bytearray(content)
        pages[JOURNAL_BYTES] = NO_WRITE_AHEAD_LOG
        connection.deserialize(pages)
    connection.execute(f"PRAGMA foreign_keys = {foreign_keys}")
    for name, value in settings.items():
        setattr(connection, name, value)
    return connection


def reduce_mock(value: Any, mock: Any) -> Reduction:
    """Every mock has a class of its own, which holds its special methods and its properties."""
    own_class, *bases = type(value).__mro__
    base = next(it for it in bases if issubclass(it, mock.NonCallableMock))
    special = {
        name: member
        for name, member in vars(own_class).items()
        if callable(member) or isinstance(member, mock.NonCallableMock)
    }
    configured = {name: it for name, it in special.items() if type(it) is not mock.MagicProxy}
    return base, (), (dict(vars(value)), configured), None, None, fill_mock


def fill_mock(value: object, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
    attributes, special = state
    vars(value).update(attributes)
    for name, member in special.items():
        setattr(type(value), name, member)
