"""Stand-ins in Python for the built-ins that sort, search and keep heaps.

Work in C has no bytecodes. The clock notices a power of n that is hidden there, but not a factor of
log n, and these are the built-ins that have one. Their stand-ins make the same comparisons.
"""

from __future__ import annotations

import functools
import gc
import sys
from types import BuiltinFunctionType, CodeType, ModuleType
from typing import Any, Callable

from .loading import LIBRARY

# Each of these has its algorithms in Python too, and uses them if its twin in C cannot be imported.
MODULES = ["bisect", "heapq"]
OWNER_BY_FILE = {__file__: "list", **{f"<{name}>": name for name in MODULES}}

sort_in_c = list.sort


class Key:
    """An item's place in a sort, which is compared in Python."""

    def __init__(self, key: Callable[[Any], Any] | None, item: object) -> None:
        self.value: Any = item if key is None else key(item)

    def __lt__(self, other: Key) -> Any:
        return self.value < other.value


def sort(
    items: list[Any], *, key: Callable[[Any], Any] | None = None, reverse: bool = False
) -> None:
    sort_in_c(items, key=functools.partial(Key, key), reverse=reverse)


def install() -> None:
    """Put the stand-ins in place for the rest of this process."""
    replace_functions()
    # A built-in type shows only a read-only view of its methods. `sorted` looks this one up too.
    (methods,) = gc.get_referents(vars(list))
    methods["sort"] = sort
    if sys.version_info >= (3, 13):
        sys._clear_internal_caches()
    else:
        sys._clear_type_cache()


def built_in_of(code: CodeType) -> str | None:
    """The name of the built-in that this code stands in for, if it does."""
    owner = OWNER_BY_FILE.get(code.co_filename)
    return owner and f"{owner}.{code.co_name}"


def replace_functions() -> None:
    """Replace them under whatever names any module has imported them."""
    in_python = {f"_{name}": without_c(name) for name in MODULES if f"_{name}" in sys.modules}
    # Looking into a module of another type might load it.
    for module in [it for it in sys.modules.values() if type(it) is ModuleType]:
        for name, value in vars(module).items():
            if type(value) is BuiltinFunctionType and value.__module__ in in_python:
                vars(module)[name] = in_python[value.__module__].get(value.__name__, value)


def without_c(name: str) -> dict[str, Any]:
    """The members of a standard module, as it is where its twin in C is missing."""
    modules: dict[str, Any] = sys.modules
    in_c, modules[f"_{name}"] = modules[f"_{name}"], None
    members = {"__name__": name}
    exec(compile((LIBRARY / f"{name}.py").read_bytes(), f"<{name}>", "exec"), members)
    modules[f"_{name}"] = in_c
    return members
