"""These tests need pytest, and the package as `pip install .` installs it."""

from __future__ import annotations

import importlib
import sys
import textwrap
from pathlib import Path
from typing import Any, Callable, Iterator

import pytest


@pytest.fixture
def library(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., Any]]:
    """A function that writes a module of the user's project, and imports it."""
    names = []
    monkeypatch.syspath_prepend(str(tmp_path))

    def write(source: str, name: str = "shop") -> Any:
        (tmp_path / f"{name}.py").write_text(textwrap.dedent(source))
        names.append(name)
        importlib.invalidate_caches()
        module = importlib.import_module(name)
        # Cached bytecode would hide an edit that keeps the file's size and second.
        for cached in tmp_path.glob("__pycache__/*"):
            cached.unlink()
        return module

    yield write
    for name in names:
        sys.modules.pop(name, None)
