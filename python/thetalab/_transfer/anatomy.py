"""Take any object apart, so that it can be compared with its counterpart in another process.

An object has a label, which says what it is, and members. What they leave out is in its digest.
Nothing here uses `isinstance`, which would run the code of a proxy or a mock.
"""

from __future__ import annotations

import collections
import contextlib
import contextvars
import enum
import functools
import pickle
import threading
import types
import weakref
import zlib
from typing import Any, Iterable, Mapping, Tuple

from .origins import home_of, namespace

# A module's name, and then the key of a member at each step.
Address = Tuple[str, ...]

# The key of an attribute starts with this. All other members are contents.
ATTRIBUTE = "."
ATOMS = {type(None), bool, int, float, complex, str, bytes, type(...), type(NotImplemented)}
MAPPINGS = (collections.OrderedDict, dict, weakref.WeakKeyDictionary, weakref.WeakValueDictionary)
SEQUENCES = (list, collections.deque)
SETS = (set, weakref.WeakSet)
REFILLABLE = (*MAPPINGS, *SEQUENCES, *SETS)
# The parts of built-in objects that can only be given when the object is made.
FIXED_PARTS: dict[type, tuple[str, ...]] = {
    types.FunctionType: ("__closure__",),
    types.MethodType: ("__func__", "__self__"),
    types.BuiltinFunctionType: ("__self__",),
    functools.partial: ("func", "args", "keywords"),
    property: ("fget", "fset", "fdel"),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
}
# Attributes of built-in objects that are not in a `__dict__`.
BUILT_IN_ATTRIBUTES: dict[type, tuple[str, ...]] = {
    types.FunctionType: ("__defaults__", "__kwdefaults__"),
    types.CellType: ("cell_contents",),
    collections.defaultdict: ("default_factory",),
}
# The members of these classes tell all that there is to know of an instance.
TRANSPARENT = {
    *(object, type, tuple, frozenset, types.SimpleNamespace, threading.local),
    *(*REFILLABLE, *FIXED_PARTS, *BUILT_IN_ATTRIBUTES),
}
# Python keeps these for itself, and some of them only once they have been asked for.
BOOKKEEPING = {
    *("__builtins__", "__cached__", "__loader__", "__spec__", "__path__", "__file__", "__doc__"),
    *("__dict__", "__weakref__", "__slotnames__", "__warningregistry__", "_abc_impl"),
    *("__annotations__", "__annotations_cache__", "__annotate__", "__annotate_func__"),
}
# The members of these are only handles on threads and processes.
RUNNING = {
    "asyncio.events.AbstractEventLoop",
    "concurrent.futures._base.Executor",
    "multiprocessing.connection._ConnectionBase",
    "multiprocessing.pool.Pool",
    "multiprocessing.process.BaseProcess",
    "subprocess.Popen",
    "threading.Thread",
}
HEAP_TYPE = 1 << 9
IMMUTABLE_TYPE = 1 << 8


def base_among(value: object, classes: Iterable[type]) -> Any:
    """The first of the classes that the value's class derives from, or None."""
    ancestors = type(value).__mro__
    return next((it for it in classes if it in ancestors), None)


def class_names(value: object) -> set[str]:
    """Those of all its classes. A test against these needs none of them to be imported."""
    return {f"{home_of(it)}.{it.__name__}" for it in type(value).__mro__}


def is_running(value: object) -> bool:
    return not RUNNING.isdisjoint(class_names(value))


def is_written_in_python(cls: type) -> bool:
    has_own_constructor_in_c = type(vars(cls).get("__new__")) is types.BuiltinFunctionType
    is_mutable = cls.__flags__ & (HEAP_TYPE | IMMUTABLE_TYPE) == HEAP_TYPE
    return is_mutable and not has_own_constructor_in_c


def is_opaque(cls: type) -> bool:
    """Whether an instance may have state that only C code can see."""
    return not all(it in TRANSPARENT or is_written_in_python(it) for it in cls.__mro__)


def label(value: Any) -> str:
    kind = type(value)
    if kind in ATOMS:
        # Python refuses to write a long integer in decimal.
        return hex(value) if kind is int else repr(value)
    if kind is types.FunctionType:
        code = value.__code__
        return f"function {value.__globals__.get('__name__')} {code.co_name} {code.co_firstlineno}"
    if kind is types.MethodType:
        return f"method {label(value.__func__)}"
    if issubclass(kind, type):
        return f"class {home_of(value)} {value.__qualname__}"
    if issubclass(kind, types.ModuleType):
        return f"module {namespace(value).get('__name__')}"
    if issubclass(kind, enum.Enum):
        return f"{kind.__qualname__} {value._name_}"
    return f"{kind.__qualname__} {built_in_name(value)}"


def built_in_name(value: object) -> str:
    """The name of a function that is written in C, or nothing for any other value."""
    with contextlib.suppress(Exception):
        if callable(value) and not is_written_in_python(type(value)):
            return str(getattr(value, "__name__", ""))
    return ""


def key_label(key: Any) -> str:
    """A label that tells the keys of a dictionary or a set apart, as far as is possible."""
    if type(key) is tuple:
        return f"({', '.join(map(key_label, key))})"
    if type(key) is frozenset:
        return f"{{{', '.join(sorted(map(key_label, key)))}}}"
    return label(key)


def members(value: object) -> dict[str, Any]:
    named = {ATTRIBUTE + name: member for name, member in attributes(value).items()}
    return {**named, **contents(value)}


def attributes(value: Any) -> dict[str, Any]:
    kind = type(value)
    # Those of a weak container are the machinery behind its contents.
    if kind.__module__ in ("weakref", "_weakrefset"):
        return {}
    found = dict(own_dictionary(value) or {})
    for name, descriptor in slots(kind).items():
        # A slot or a cell may be empty.
        with contextlib.suppress(AttributeError, ValueError):
            found[name] = descriptor.__get__(value)
    return {key: it for key, it in found.items() if type(key) is str and key not in BOOKKEEPING}


def own_dictionary(value: object) -> Mapping[Any, Any] | None:
    with contextlib.suppress(Exception):
        has_own_lookup = issubclass(type(value), (type, threading.local))
        found = vars(value) if has_own_lookup else object.__getattribute__(value, "__dict__")
        if issubclass(type(found), (dict, types.MappingProxyType)):
            return found
    return None


def slots(kind: type) -> dict[str, Any]:
    """The descriptors of an instance's attributes that are not in its `__dict__`."""
    found = {}
    for cls in kind.__mro__:
        found.update({name: vars(cls)[name] for name in BUILT_IN_ATTRIBUTES.get(cls, ())})
        if "__slots__" in vars(cls):
            is_slot = types.MemberDescriptorType
            found.update({name: it for name, it in vars(cls).items() if type(it) is is_slot})
    return found


def items(container: Any) -> list[Any]:
    """What a built-in container holds, in pairs for a mapping, whatever a subclass overrides."""
    if base := base_among(container, MAPPINGS):
        return list(base.items(container))
    base = base_among(container, (*SEQUENCES, *SETS, tuple, frozenset))
    return list(base.__iter__(container)) if base else []


def contents(value: Any) -> dict[str, Any]:
    if base := base_among(value, FIXED_PARTS):
        return {name: getattr(value, name) for name in FIXED_PARTS[base]}
    if type(value) is contextvars.ContextVar:
        return {"value": value.get(None)}
    if base_among(value, MAPPINGS):
        found = {}
        repeats: dict[str, int] = collections.Counter()
        for key, member in items(value):
            text = key_label(key)
            repeats[text] += 1
            found[f"[{text}] {repeats[text]}"] = member
        return found
    if base_among(value, (*SEQUENCES, tuple)):
        return {f"[{index}]": member for index, member in enumerate(items(value))}
    # The members of a set have no order by which to pair them, so they are in its digest.
    return {}


def digest(value: Any) -> int:
    kind = type(value)
    if kind is types.FunctionType:
        return code_digest(value.__code__)
    if base_among(value, (*SETS, frozenset)):
        return checksum(sorted(map(key_label, items(value))))
    if not is_opaque(kind) or issubclass(kind, type) or built_in_name(value):
        return 0
    try:
        return zlib.crc32(pickle.dumps(value))
    except Exception:
        # Of what cannot be pickled, only a database connection says whether it has been changed.
        return int(value.total_changes) if is_open_database(value) else 0


def is_open_database(value: Any) -> bool:
    with contextlib.suppress(Exception):
        return type(value).__module__ == "sqlite3" and value.total_changes >= 0
    return False


def code_digest(code: types.CodeType) -> int:
    """This differs if the source has been edited since the module was imported."""
    constants = [
        code_digest(it) if type(it) is types.CodeType else key_label(it) for it in code.co_consts
    ]
    return checksum([code.co_code, code.co_names, constants])


def checksum(plain: object) -> int:
    return zlib.crc32(ascii(plain).encode())
