"""The package with the binary. Memory and counts decide every verdict here, and never the clock."""

from __future__ import annotations

import base64
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path
from typing import Any, Callable
from unittest import mock

import pytest

import thetalab
from thetalab import MeasurementError, MeasurementWarning

SIZES = [256, 512, 1024, 2048, 4096, 8192]
PATIENCE = 60


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """The current and the temporary folder. The PATH has no thetalab, Python or valgrind."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return tmp_path


def zeros(n: int) -> list[int]:
    return [0] * n


def test_a_confirmed_claim_passes_under_mocks_and_leaves_no_files(folder: Path) -> None:
    async def copy(values: list[int]) -> list[int]:
        return values * time.perf_counter()  # type: ignore[operator]

    with mock.patch("time.perf_counter", lambda: 3), mock.patch("subprocess.Popen", None):
        result = thetalab.assert_space("n", copy, input=zeros, sizes=SIZES)
    assert result.rows[-1]["space"] == pytest.approx(3 * 8 * SIZES[-1], rel=0.05)
    assert list(folder.iterdir()) == []


def test_a_refutation_names_the_line_at_fault() -> None:
    def pairs(n: int) -> None:
        for first in range(n):
            for second in range(n): first ^ second  # fmt: skip # noqa: B018, E701

    with pytest.raises(AssertionError) as caught:
        thetalab.assert_time("O(n)", pairs, sizes="4..256:x2")
    message = str(caught.value)
    assert message.startswith("time: O(n) is refuted; the best fit is n²\n")
    assert re.search(r"n +bytecodes\n(.*\n){3} +256 +[\d,]+\n", message)
    assert re.search(r"test_measuring.py:\d+: for second in range", message)


def test_an_inconclusive_claim_fails_and_says_what_would_settle_it() -> None:
    with pytest.raises(AssertionError, match=r"(?s)is inconclusive.*Measure about eight"):
        thetalab.assert_space("O(n)", zeros, sizes=[1000, 2000])


def test_an_exception_comes_with_its_traceback() -> None:
    def divide(n: int) -> float:
        return n / 0

    with pytest.raises(MeasurementError, match=r"(?s)in divide\n +return n / 0\nZeroDivisionError"):
        thetalab.assert_space("O(n)", divide)


def test_an_exception_at_a_large_size_only_ends_the_search() -> None:
    def limited(n: int) -> list[int]:
        assert n < 50_000
        return zeros(n)

    with pytest.warns(MeasurementWarning, match="limited failed at n = ") as caught:
        thetalab.assert_space("O(n)", limited)
    assert caught[0].filename == __file__


def test_the_worst_input_comes_as_a_function_to_paste(folder: Path) -> None:
    def spread(values: list[int]) -> float:
        return 1 / (max(values) - min(values))

    with pytest.raises(AssertionError, match="Worst input for spread: .*all equal") as caught:
        thetalab.assert_time("O(n)", spread, input="ints", worst=True, sizes=[8, 16, 32, 64])
    pasted: dict[str, Any] = {}
    exec(textwrap.dedent(str(caught.value).partition("sample=:")[2]), pasted)
    assert len(set(pasted["make"](9))) == 1
    assert str(folder / "thetalab-") not in str(caught.value)
    assert list(folder.iterdir()) == []


def test_a_seed_that_has_a_value_keeps_it() -> None:
    result = thetalab.measure(lambda n, seed=4: zeros(seed * n), sizes=[4096])
    assert result.rows[0]["space"] == pytest.approx(4 * 8 * 4096, rel=0.05)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"time": "O(banana)"}, MeasurementError, "banana"),
        ({"sizes": "--help"}, MeasurementError, "sizes="),
        ({"input": [1, 2]}, TypeError, "input= takes a function"),
        ({"input": "intz"}, MeasurementError, "did you mean 'ints'"),
        ({"evidence": "rumour"}, ValueError, "rumour"),
    ],
)
def test_bad_arguments(arguments: dict[str, Any], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        thetalab.measure(zeros, **arguments)


def test_functions_are_compared_shown_and_saved(folder: Path) -> None:
    functions: dict[str, Callable[..., object]] = {
        "<b>copy</b>": lambda values: len(values[:]),
        "-len": len,
    }
    claims = {"<b>copy</b>": "n", "-len": "n"}
    result = thetalab.measure(functions, input=zeros, space=claims, sizes=SIZES)
    assert [result[it].space.verdict for it in functions] == ["confirmed", "refuted"]
    assert result.space == result["-len"].space
    assert [it["n"] for it in result.rows] == SIZES + SIZES

    page = result._repr_html_()
    assert "&lt;b&gt;copy" in page and "<b>" not in page
    plots = [base64.b64decode(it) for it in re.findall(r'base64,([^"]+)', page)]
    assert len(plots) == 2 and all(b"&lt;b&gt;copy" in it for it in plots)
    assert list(folder.iterdir()) == []

    assert result.save("report") == result.save("report") == Path("report/index.html")
    assert len(json.loads(Path("report/claims.json").read_text())["claims"]) == 2
    with pytest.raises(FileExistsError):
        result.save(folder)


def test_functions_must_agree() -> None:
    with pytest.raises(MeasurementError, match="outputs of 'right' and 'wrong' differ"):
        thetalab.measure({"right": abs, "wrong": lambda n: -n}, sizes=[8])


def python(folder: Path, source: str, *arguments: str) -> subprocess.Popen[str]:
    (folder / "test_it.py").write_text("import thetalab\n" + textwrap.dedent(source))
    command = [sys.executable, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_the_plugin_under_xdist_and_coverage(folder: Path) -> None:
    source = f"""
        import sys
        def untraced(n):
            assert sys.gettrace() is None
            return [0] * n
        def test_good(): thetalab.assert_space("O(n)", untraced, sizes={SIZES})
        def test_bad(): thetalab.assert_space("O(1)", untraced, sizes={SIZES})
    """
    options = ["-n2", "--cov=.", "--import-mode=importlib", "--thetalab-reports=kept"]
    output = python(folder, source, "-m", "pytest", *options).communicate()[0]
    assert re.search(r"^confirmed +O\(n\) space +test_it.py::test_good", output, re.M), output
    assert re.search(r"^refuted +O\(1\) space +test_it.py::test_bad", output, re.M)
    assert "_assertions.py" not in output
    assert len(list(folder.glob("kept/test_it.py-test_*/index.html"))) == 2


def test_a_script_that_uses_a_library_under_unittest(folder: Path) -> None:
    (folder / "shop.py").write_text("import multiprocessing\ndef zeros(n): return [0] * n")
    source = f"""
        import unittest, shop
        WIDTH = 2
        class Case(unittest.TestCase):
            def make(self, n): return shop.zeros(WIDTH * n)
            def test_bad(self): thetalab.assert_space("O(1)", self.make, sizes={SIZES})
        unittest.main()
    """
    output = python(folder, source, "test_it.py").communicate()[0]
    assert "AssertionError: space: O(1) is refuted" in output
    assert "_assertions.py" not in output


def wait_until(is_so: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_an_interruption_leaves_no_process_and_no_file(folder: Path) -> None:
    source = """
        import os, pathlib, signal, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def wait(n):
            pathlib.Path("started").write_text(str(os.getpid()))
            time.sleep(600)
        thetalab.measure(wait)
    """
    process, started = python(folder, source, "test_it.py"), folder / "started"
    wait_until(lambda: started.exists() and started.read_text() != "")
    worker = Path("/proc", started.read_text(), "cwd")
    os.kill(process.pid, signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate()[0]
    wait_until(lambda: {it.name for it in folder.iterdir()} == {"started", "test_it.py"})
    wait_until(lambda: not worker.exists())
