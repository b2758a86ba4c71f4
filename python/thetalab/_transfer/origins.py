"""Whose code a module or an object is, which decides how it gets to the worker."""

from __future__ import annotations

import functools
import os
import re
import sys
from pathlib import Path
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

# These run the user's code. What they patch and hold is no part of it, and they are slow to import.
TOOLS = {
    *("_pytest", "pytest", "pluggy", "xdist", "execnet", "coverage", "pytest_cov", "thetalab"),
    *("IPython", "ipykernel", "debugpy", "pydevd", "_pydevd_bundle", "_pydev_bundle"),
}
# unittest is a tool too, but its mocks and its test cases are the user's to call.
UNITTEST_RUNNERS = {"unittest.case", "unittest.result", "unittest.runner", "unittest.suite"}
TEST_FILE = re.compile(r"(conftest|tests?|test_.*|.*_test)\.py")
STANDARD_FOLDER = str(Path(os.__file__).parent) + os.sep


def namespace(module: object) -> dict[str, Any]:
    """A module's variables. Unlike `vars`, this does not make a lazy module load itself."""
    is_module = issubclass(type(module), ModuleType)
    variables: dict[str, Any] = object.__getattribute__(module, "__dict__") if is_module else {}
    return variables


def file_of(name: str) -> str:
    return str(namespace(sys.modules.get(name)).get("__file__") or "")


def is_installed(name: str) -> bool:
    return "-packages" + os.sep in file_of(name)


def is_standard(name: str) -> bool:
    package = name.partition(".")[0]
    if package == "__main__" or is_installed(package):
        return False
    spec = namespace(sys.modules.get(package)).get("__spec__")
    is_built_in = package in sys.builtin_module_names or getattr(spec, "origin", None) == "frozen"
    return is_built_in or file_of(package).startswith(STANDARD_FOLDER)


def is_tool(name: str) -> bool:
    return name.partition(".")[0] in TOOLS


def is_test(name: str) -> bool:
    """Such a module is copied in part, since importing it would import pytest and much else."""
    return bool(TEST_FILE.fullmatch(file_of(name).rpartition(os.sep)[2])) and not is_installed(name)


def is_importable(name: str) -> bool:
    """Whether a fresh import of this name would find the module that is loaded."""
    spec = namespace(sys.modules.get(name)).get("__spec__")
    if is_standard(name):
        return True
    if name == "__main__" or spec is None:
        return False
    if is_installed(name):
        return True
    package = name.rpartition(".")[0]
    if package and not is_importable(package):
        return False
    path = namespace(sys.modules[package]).get("__path__") if package else None
    for finder in sys.meta_path:
        found = finder.find_spec(name, path) if hasattr(finder, "find_spec") else None
        if found is not None:
            return bool(found.origin == spec.origin)
    return False


def home_of(value: Any) -> str:
    """The name of the module that defines a function or a class, or else the value's class."""
    kind = type(value)
    if kind is functools.partial:
        return home_of(value.func)
    if kind is MethodType:
        return home_of(value.__func__)
    if kind is FunctionType:
        # Its `__module__` may have been copied from a function that it wraps.
        return str(value.__globals__.get("__name__"))
    if issubclass(kind, ModuleType):
        return str(namespace(value).get("__name__"))
    if kind is BuiltinFunctionType:
        return str(value.__module__ or "builtins")
    # In the class of a proxy, this is a property.
    name = getattr(value if issubclass(kind, type) else kind, "__module__", None)
    return name if type(name) is str else ""


def belongs_to_tool(value: object) -> bool:
    home = home_of(value)
    return is_tool(home) or (home in UNITTEST_RUNNERS and not callable(value))
