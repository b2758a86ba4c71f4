"""Name the built-in or the operator that does the work of a line, such as `list.pop`.

Of those on the line whose cost can grow, it is the one with the largest operand. The operands are
looked up in a running frame, and none of the user's code is run to find them.
"""

from __future__ import annotations

import ast
import collections
import contextlib
import functools
import inspect
from pathlib import Path
from types import (
    BuiltinFunctionType,
    FrameType,
    MemberDescriptorType,
    MethodDescriptorType,
    ModuleType,
)
from typing import Any, NamedTuple

# With fewer items than this, a built-in takes no longer than the bytecodes around it.
LEAST_ITEMS = 64
SEQUENCES = (list, tuple, str, bytes, bytearray, collections.deque)
CONTAINERS = (*SEQUENCES, dict, set, frozenset)
# These take no longer for a large operand.
CONSTANT_TIME = {
    *("len", "isinstance", "id", "iter", "next", "getattr", "setattr", "hasattr"),
    *("append", "appendleft", "popleft", "popitem", "add", "discard", "get", "setdefault"),
    *("keys", "values", "items", "startswith", "endswith"),
}
# These take as long as what is added, however large their owner is.
ADDING = {"extend", "extendleft", "update"}
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^"}


class Operation(NamedTuple):
    items: int
    name: str


def largest(frame: FrameType, line: int) -> Operation | None:
    nodes = nodes_by_line(frame.f_code.co_filename).get(line, [])
    names = collections.ChainMap(dict(frame.f_locals), frame.f_globals, frame.f_builtins)
    found = [it for node in nodes if (it := operation(node, names)) and it.items >= LEAST_ITEMS]
    return max(found, default=None)


@functools.lru_cache(maxsize=None)
def nodes_by_line(file: str) -> dict[int, list[ast.AST]]:
    nodes: dict[int, list[ast.AST]] = {}
    with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError):
        for node in ast.walk(ast.parse(Path(file).read_bytes())):
            if isinstance(node, (ast.Call, ast.Compare, ast.Subscript, ast.BinOp, ast.AugAssign)):
                # In a chain of methods over several lines, each call is on the line of its name.
                line = node.func.end_lineno if isinstance(node, ast.Call) else node.lineno
                nodes.setdefault(line or 0, []).append(node)
    return nodes


def operation(node: ast.AST, names: Any) -> Operation | None:
    if isinstance(node, ast.Call):
        return call(node, names)
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
        return on(value_of(node.comparators[0], names), "`in` on a {}")
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Del):
        return on(value_of(node.value, names), "`del` on a {}")
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        is_read = isinstance(node.ctx, ast.Load)
        text = "a slice of a {}" if is_read else "assigning to a slice of a {}"
        return on(value_of(node.value, names), text)
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        larger = max(value_of(node.left, names), value_of(node.right, names), key=items_in)
        return on(larger, "{} " + OPERATORS[type(node.op)], CONTAINERS)
    if isinstance(node, ast.AugAssign) and type(node.op) in OPERATORS:
        target = value_of(node.target, names)
        # What cannot change is copied, and the others grow in place.
        is_copied = kind_of(target) in (str, bytes, tuple, frozenset)
        operand = target if is_copied else value_of(node.value, names)
        return on(operand, "{} " + OPERATORS[type(node.op)] + "=", CONTAINERS)
    return None


def on(value: object, text: str, kinds: tuple[type, ...] = SEQUENCES) -> Operation | None:
    kind = kind_of(value)
    return Operation(items_in(value), text.format(kind.__name__)) if kind in kinds else None


def call(node: ast.Call, names: Any) -> Operation | None:
    function = value_of(node.func, names)
    operands = [value_of(it, names) for it in node.args]
    if type(function) is MethodDescriptorType and isinstance(node.func, ast.Attribute):
        owner = value_of(node.func.value, names)
    elif type(function) is BuiltinFunctionType:
        owner = function.__self__
    elif any(function is it for it in CONTAINERS):
        # str() of a string, and the like, gives back its argument.
        is_same = function in (str, bytes, tuple) and list(map(type, operands)) == [function]
        items = 0 if is_same else max(map(items_in, operands), default=0)
        return Operation(items, f"{function.__name__}()")
    else:
        return None

    name = function.__name__
    is_hashed = kind_of(owner) in (dict, set) and name in ("pop", "remove")
    if name in CONSTANT_TIME or is_hashed or (name == "pop" and not operands):
        return None
    items = max(map(items_in, operands if name in ADDING else [owner, *operands]), default=0)
    if type(owner) is ModuleType:
        # The C half of a module, such as _bisect, has its name with an underscore.
        prefix = owner.__name__.lstrip("_")
    else:
        prefix = f"{kind_of(owner).__module__}.{kind_of(owner).__name__}"
    return Operation(items, f"{prefix}.{name}".replace("builtins.", ""))


def value_of(node: ast.AST, names: Any) -> Any:
    """The value of a name, an attribute or a constant, or else None. A slice is its whole."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Name):
        return names.get(node.id)
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        return value_of(node.value, names)
    if isinstance(node, ast.Attribute) and (owner := value_of(node.value, names)) is not None:
        value = inspect.getattr_static(owner, node.attr, None)
        if type(value) is not MemberDescriptorType:
            return value
        # This is one of the class's __slots__, which may be empty.
        with contextlib.suppress(AttributeError, TypeError):
            return value.__get__(owner)
    return None


def kind_of(value: object) -> type:
    """The built-in container that the value is or inherits from, or else its own class."""
    return next((it for it in CONTAINERS if issubclass(type(value), it)), type(value))


def items_in(value: object) -> int:
    kind: Any = kind_of(value)
    return kind.__len__(value) if kind in CONTAINERS else 0
