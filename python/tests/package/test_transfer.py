"""A callable must do in a fresh interpreter what it does here. Nothing is measured."""

from __future__ import annotations

import asyncio
import dataclasses
import decimal
import enum
import functools
import importlib.util
import logging
import os
import random
import socket
import sqlite3
import sys
import threading
import time
import types
import unittest
import xml.dom.minidom
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable
from unittest import mock

import pytest

from thetalab import MeasurementError, _binary, _processes
from thetalab._transfer.packing import ENTRY_FILE, Parcel

Library = Callable[..., Any]

CALL = "import runpy, sys; print(repr(runpy.run_path(sys.argv[1])['function'](5)))"
OFFSET = 100


def elsewhere(function: Callable[[int], object]) -> str:
    """The repr of function(5) in a fresh interpreter."""
    with _binary.scratch_folder() as folder:
        parcel = Parcel({"function": function}, folder)
        while True:
            parcel.pack()
            ended = _processes.run([sys.executable, "-c", CALL, str(folder / ENTRY_FILE)], folder)
            if not parcel.is_incomplete():
                assert ended.code == 0, ended.stderr
                return ended.stdout.strip()


def assert_same(function: Callable[[int], object], expected: object) -> None:
    assert elsewhere(function) == repr(expected)
    assert function(5) == expected


class Colour(enum.Enum):
    RED = 1


@dataclasses.dataclass
class Basket:
    items: list[int] = dataclasses.field(default_factory=list)

    def total(self, n: int) -> int:
        return sum(self.items) + n + Colour.RED.value


@functools.lru_cache(maxsize=None)
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def test_callables_of_a_test_module() -> None:
    calls = 0

    def count(n: int) -> int:
        nonlocal calls
        calls += 1
        return calls if n == 0 else count(n - 1)

    async def later(n: int) -> int:
        return n + OFFSET

    kinds = [count, Basket([1, 2]).total, functools.partial(pow, 2), fibonacci, str]
    kinds += [lambda n: asyncio.run(later(n)), lambda n: xml.dom.minidom.Text.nodeType]
    assert_same(lambda n: [it(n) for it in kinds], [6, 9, 32, 5, "5", 105, 3])


def test_a_rewritten_assert_imports_pytest_only_to_fail() -> None:
    def check(n: int) -> object:
        assert n == 5
        was_imported = "pytest" in sys.modules or "cloudpickle" in sys.modules
        try:
            assert n == 6
        except AssertionError as error:
            return was_imported, str(error)
        return None

    assert elsewhere(check) == repr((False, "assert 5 == 6"))


class InACase(unittest.TestCase):
    def test_a_closure_over_the_case(self) -> None:
        self.step = 3
        assert_same(lambda n: self.assertEqual(n, 5) or n * self.step, 15)


def test_patches_of_a_library(library: Library, monkeypatch: pytest.MonkeyPatch) -> None:
    shop = library("""
        LIMIT, GONE, PLUGINS = 1, 1, ()
        def price(n): return n
        def tax(n, rate=1): return rate
        class Till:
            def ring(self): return "real"
        def run(n): return LIMIT, price(n), tax(n), Till().ring(), "GONE" in globals(), PLUGINS
    """)
    original = shop.price
    monkeypatch.setattr(shop, "LIMIT", 7)
    monkeypatch.setattr(shop, "price", lambda n: original(n) + OFFSET)
    monkeypatch.setattr(shop.tax, "__defaults__", (9,))
    monkeypatch.setattr(shop.Till, "ring", lambda self: "patched")
    monkeypatch.delattr(shop, "GONE")
    monkeypatch.setattr(shop, "PLUGINS", (1,))
    assert_same(shop.run, (7, 105, 9, "patched", False, (1,)))


def test_state_deep_in_a_library(library: Library) -> None:
    settings = library(
        """
        import contextvars, dataclasses, enum, functools, threading
        Mode = enum.Enum("Mode", "FAST SLOW")
        @dataclasses.dataclass(frozen=True)
        class Limits:
            sizes: dict
        class Slotted:
            __slots__ = ("mode",)
        limits, slotted, names, tags = Limits({"a": [1]}), Slotted(), [], set()
        slotted.mode, MISSING, buffer = Mode.FAST, object(), bytearray(b"a")
        user, local = contextvars.ContextVar("user", default=""), threading.local()
        @functools.singledispatch
        def show(value): return "any"
        """,
        "settings",
    )
    shop = library("""
        from settings import *
        append = names.append
        def run(n, missing):
            append(n)
            return (limits.sizes, slotted.mode is Mode.SLOW, names, tags, bytes(buffer), user.get(),
                    local.value, show(n), missing is MISSING)
    """)
    settings.limits.sizes["a"].append(2)
    settings.slotted.mode = settings.Mode.SLOW
    settings.names.append("first")
    settings.tags.add("tag")
    settings.buffer += b"b"
    settings.user.set("me")
    settings.local.value = 4
    settings.show.register(int, lambda value: "int")
    expected = ({"a": [1, 2]}, True, ["first", 5], {"tag"}, b"ab", "me", 4, "int", True)
    assert_same(functools.partial(shop.run, missing=settings.MISSING), expected)


def test_caches_of_a_library(library: Library) -> None:
    shop = library("""
        from pathlib import Path
        ROOT, cache = Path("root"), {}
        class Unit:
            def __new__(cls, name): return super().__new__(cls)
        class Broken:
            def __reduce__(self): return int, ("not a number",), {"state": 1}
        def run(n): return Path("root") in {ROOT}, type(cache["unit"]).__name__
    """)
    shop.cache.update(unit=shop.Unit("kg"), broken=shop.Broken(), hashed={shop.ROOT})
    assert_same(shop.run, (True, "Unit"))


def test_a_library_keeps_threads_of_its_own(library: Library) -> None:
    shop = library("""
        from concurrent.futures import ThreadPoolExecutor
        pool = ThreadPoolExecutor(1)
        def run(n): return pool.submit(abs, -n).result(timeout=60)
    """)
    with shop.pool:
        shop.run(1)
        assert_same(shop.run, 5)


def test_a_library_as_it_was_imported(library: Library, monkeypatch: pytest.MonkeyPatch) -> None:
    source = "import os\nMODE = os.getenv('SHOP_MODE')\ndef run(n): return MODE, n + 1"
    shop = library(source)
    Path(shop.__file__).write_text(source.replace("+ 1", "+ 2"))
    monkeypatch.setenv("SHOP_MODE", "later")
    assert_same(lambda n: (shop.run(n), os.environ["SHOP_MODE"]), ((None, 6), "later"))


def test_modules_that_a_call_imports(library: Library, monkeypatch: pytest.MonkeyPatch) -> None:
    shop = library("def run(n):\n import rates, stub\n return rates.RATE, stub.VALUE")
    library("RATE = 1", "rates").RATE = 2
    monkeypatch.setitem(sys.modules, "stub", types.SimpleNamespace(VALUE=3))
    assert_same(shop.run, (2, 3))


@pytest.mark.skipif(sys.version_info < (3, 10), reason="Python does not list its own modules")
def test_a_stub_of_a_standard_module(library: Library, monkeypatch: pytest.MonkeyPatch) -> None:
    shop = library("def run(n):\n import keyword\n return keyword.kwlist")
    monkeypatch.setitem(sys.modules, "keyword", types.SimpleNamespace(kwlist=["stub"]))
    assert_same(shop.run, ["stub"])


def test_a_module_that_was_loaded_from_its_file(tmp_path: Path) -> None:
    (tmp_path / "script.py").write_text("STEP = 1\ndef run(n): return n + STEP")
    spec: Any = importlib.util.spec_from_file_location("script", tmp_path / "script.py")
    script: Any = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.STEP = 2
    assert_same(lambda n: script.run(n), 7)


def test_mocks(library: Library) -> None:
    shop = library("""
        def fetch(n): raise OSError
        def send(n): raise OSError
        client = None
        def run(n): return fetch(n), send(n), client.get().json(), len(client), client.size
    """)
    client = mock.MagicMock()
    client.get.return_value.json.return_value = "json"
    client.__len__.return_value = 3
    type(client).size = mock.PropertyMock(return_value=4)
    fetch = mock.patch.object(shop, "fetch", side_effect=lambda n: 2 * n)
    send = mock.patch.object(shop, "send", autospec=True, return_value="sent")
    with fetch, send, mock.patch.object(shop, "client", client):
        shop.run(1)
        assert_same(shop.run, (10, "sent", "json", 3, 4))


def test_patches_of_the_standard_library(monkeypatch: pytest.MonkeyPatch) -> None:
    original = time.gmtime
    monkeypatch.setattr(time, "gmtime", lambda: original(0).tm_year)
    monkeypatch.setattr(random.Random, "triangular", lambda self: "patched")
    assert_same(lambda n: (time.gmtime(), random.Random().triangular()), (1970, "patched"))


def test_settings_of_the_standard_library(caplog: pytest.LogCaptureFixture) -> None:
    def run(n: int) -> object:
        is_logged = logging.getLogger("shop").isEnabledFor(logging.DEBUG)
        return str(decimal.Decimal(1) / 3), is_logged, random.random()

    caplog.set_level(logging.DEBUG, "shop")
    random.seed(3)
    with decimal.localcontext(decimal.Context(prec=3)):
        assert_same(run, ("0.333", True, random.Random(3).random()))


def test_locks_and_files(tmp_path: Path) -> None:
    lock, condition = threading.Lock(), threading.Condition()
    (tmp_path / "in").write_text("one\ntwo\n")
    with (tmp_path / "in").open() as source, (tmp_path / "out").open("w") as sink:
        source.readline()

        def run(n: int) -> object:
            with lock, condition:
                return source.read(), sink.write("abc")

        assert_same(run, ("two\n", 3))
    assert (tmp_path / "out").read_text() == "abc"


@pytest.mark.skipif(sys.version_info < (3, 11), reason="sqlite3 cannot serialize a database")
def test_databases(library: Library, tmp_path: Path) -> None:
    shop = library("import sqlite3\ndatabase = sqlite3.connect(':memory:')")
    on_disk = sqlite3.connect(tmp_path / "file.db")
    on_disk.execute("PRAGMA journal_mode = WAL")
    databases = [shop.database, on_disk]
    for database in databases:
        database.executescript("CREATE TABLE t(x); INSERT INTO t VALUES (7)")
    query = "SELECT x FROM t"
    assert_same(lambda n: [it.execute(query).fetchone() for it in databases], [(7,), (7,)])
    for database in databases:
        database.close()


def test_what_cannot_be_copied_is_harmless_until_it_is_used() -> None:
    with socket.socket() as connection, ThreadPoolExecutor() as pool:
        held = types.SimpleNamespace(step=2, numbers=(it for it in [1]), pool=pool, to=connection)

        def swallow(n: int) -> None:
            try:
                next(held.numbers)
            except BaseException:
                return

        assert_same(lambda n: n * held.step, 10)
        uses = {
            r"swallow \(.*test_transfer.py:\d+\) uses an object of type generator": swallow,
            "ThreadPoolExecutor": lambda n: held.pool.submit(int).result(),
            "socket.socket": lambda n: isinstance(held.to, socket.socket),
        }
        for message, use in uses.items():
            with pytest.raises(MeasurementError, match=message):
                elsewhere(use)


def test_a_module_that_cannot_be_imported_again(library: Library) -> None:
    shop = library("def run(n): return n")
    Path(shop.__file__).write_text("raise RuntimeError('not set up')")
    with pytest.raises(MeasurementError, match=r"(?s)needs the module shop.*not set up"):
        elsewhere(shop.run)
