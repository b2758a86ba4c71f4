"""Pickle a function by value: its code, its closure, and the globals that it names.

cloudpickle does this too, but it cuts a function off from its module, whose changes we carry, and
the worker would have to import it under valgrind.
"""

from __future__ import annotations

import builtins
import contextlib
import dis
import importlib
import marshal
import sys
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, Iterator, Tuple

# What `__reduce__` returns: a maker, its arguments, and perhaps a state and a function to set it.
Reduction = Tuple[Any, ...]

GLOBAL_ACCESS = {"LOAD_GLOBAL", "LOAD_NAME", "DELETE_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"}
IDENTITY = ("__name__", "__file__", "__package__")
COPIED = ("__defaults__", "__kwdefaults__", "__name__", "__qualname__", "__module__", "__doc__")

module_copies: dict[int, ModuleType] = {}


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of the code, and of the functions and classes that it defines."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)


def named_globals(function: FunctionType) -> dict[str, Any]:
    names = [it.argval for it in instructions(function.__code__) if it.opname in GLOBAL_ACCESS]
    # Code that looks its globals up by a computed name may need any of them.
    if {"globals", "eval", "exec"} & set(names):
        names = [it for it in function.__globals__ if it != "__builtins__"]
    return {
        it: function.__globals__[it] for it in (*IDENTITY, *names) if it in function.__globals__
    }


def named_modules(function: FunctionType) -> set[str]:
    """The loaded modules that a function imports, or may reach as attributes of a package."""
    steps = list(instructions(function.__code__))
    found = {it.argval for it in steps if it.opname == "IMPORT_NAME"}
    names = {it.argval for it in steps if it.opcode in dis.hasname}
    values = named_globals(function).values()
    packages = found | {it.__name__ for it in values if type(it) is ModuleType}
    while packages := {f"{it}.{name}" for it in packages for name in names} & set(sys.modules):
        found |= packages
    return found & set(sys.modules)


def reduce_function(function: FunctionType, module_is_imported: bool) -> Reduction:
    """Unless the worker imports the function's module, it gets the globals that it needs."""
    name = str(function.__globals__.get("__name__"))
    copy_number = None if module_is_imported else id(function.__globals__)
    attributes = {**{it: getattr(function, it) for it in COPIED}, **vars(function)}
    # From Python 3.14, annotations are worked out on demand, which may fail.
    with contextlib.suppress(Exception):
        attributes["__annotations__"] = function.__annotations__
    variables = {} if module_is_imported else named_globals(function)
    arguments = (marshal.dumps(function.__code__), name, copy_number, function.__closure__)
    return make_function, arguments, (attributes, variables), None, None, fill_function


def make_function(
    code: bytes, name: str, copy_number: int | None, closure: tuple[CellType, ...] | None
) -> FunctionType:
    module = (
        importlib.import_module(name) if copy_number is None else module_copy(name, copy_number)
    )
    return FunctionType(marshal.loads(code), vars(module), closure=closure)


def fill_function(function: FunctionType, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
    attributes, variables = state
    function.__globals__.update(variables)
    for name, value in attributes.items():
        setattr(function, name, value)


def module_copy(name: str, copy_number: int) -> ModuleType:
    """A module that starts empty. The functions that shared their globals share it."""
    module = module_copies.setdefault(copy_number, ModuleType(name))
    vars(module)["__builtins__"] = builtins
    sys.modules.setdefault(name, module)
    return module


def reduce_cell(cell: CellType) -> Reduction:
    try:
        return make_cell, (), [cell.cell_contents], None, None, fill_cell
    except ValueError:
        return make_cell, ()


def make_cell() -> CellType:
    return CellType()


def fill_cell(cell: CellType, state: list[object]) -> None:
    cell.cell_contents = state[0]
