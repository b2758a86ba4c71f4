"""Find the function that FILE:FUNCTION or MODULE:FUNCTION names, as Python would load it."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import inspect
import operator
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, Callable

from .errors import Failure

# This is read while `main` still has the standard library at the front.
STANDARD_PATH = list(sys.path)
LIBRARY = Path(inspect.__file__).parent
# Python imports these before any script, so no neighbour can take their place.
ALWAYS_STANDARD = {"__main__", "abc", "codecs", "encodings", "io", "os", "site", "stat"}
# The standard modules that gave up their names to files of the user's.
displaced: dict[str, ModuleType] = {}
user_folders: list[str] = []


def load_function(target: str) -> Callable[..., Any]:
    source, _, name = target.rpartition(":")
    module = load_file(Path(source).resolve()) if Path(source).is_file() else load_module(source)
    try:
        function: Callable[..., Any] = operator.attrgetter(name)(module)
    except AttributeError:
        names = ", ".join(function_names(module, name)) or "none"
        raise Failure(f"{source} has no function '{name}'; it has {names}") from None
    if not callable(function):
        raise Failure(f"'{name}' in {source} is of type {type(function).__name__}, not a function")
    return with_instance(module, name, function)


def function_names(module: ModuleType, wanted: str) -> list[str]:
    """What can be called in the class that `wanted` starts with, or else in the module."""
    class_name = wanted.partition(".")[0]
    owner = getattr(module, class_name, None)
    prefix, members = (
        (f"{class_name}.", vars(owner)) if inspect.isclass(owner) else ("", vars(module))
    )
    return [
        prefix + name
        for name, value in members.items()
        if (callable(value) or inspect.isroutine(value)) and not name.startswith("__")
    ]


def with_instance(
    module: ModuleType, name: str, function: Callable[..., Any]
) -> Callable[..., Any]:
    """Bind `Class.method` to a new instance, unless the input itself is to be the instance."""
    owner_name, _, method = name.rpartition(".")
    owner = operator.attrgetter(owner_name)(module) if owner_name else None
    if not inspect.isclass(owner):
        return function
    is_static = isinstance(inspect.getattr_static(owner, method, None), (staticmethod, classmethod))
    if is_static or not inspect.isfunction(inspect.unwrap(function)):
        return function
    parameters = inspect.signature(function).parameters.values()
    required = [it for it in parameters if it.default is it.empty and it.kind < it.VAR_POSITIONAL]
    if len(required) < 2:
        return function
    try:
        inspect.signature(owner).bind()
    except TypeError:
        raise Failure(
            f"{name} needs an instance, and {owner_name}() needs arguments; "
            "measure a function that makes the instance and calls the method"
        ) from None
    except ValueError:
        pass  # A class that is built on a C type may have no signature.
    bound: Callable[..., Any] = getattr(owner(), method)
    return bound


def load_module(name: str) -> ModuleType:
    """Import from the current folder and PYTHONPATH, as `python -m` does."""
    if not all(part.isidentifier() for part in name.split(".")):
        raise Failure(f"there is no file '{name}'")
    search_first(Path.cwd())
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise Failure(f"there is no file '{name}', and no module of that name") from None


def load_file(path: Path) -> ModuleType:
    root = import_root(path)
    search_first(root)
    # A file in a package may still import its neighbours as a script does, or start from here.
    sys.path += [str(it) for it in (path.parent, Path.cwd()) if str(it) not in sys.path]

    packages = path.parent.relative_to(root).parts
    stem = path.stem.replace(".", "_")
    name = ".".join(packages if packages and stem == "__init__" else [*packages, stem])
    if packages:
        importlib.import_module(".".join(packages))
    while name in sys.modules:
        file = getattr(sys.modules[name], "__file__", None)
        if file and Path(file).resolve() == path:
            return sys.modules[name]
        name += "_"

    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Cached bytecode would miss an edit that keeps the file's size and second.
    exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    package, _, child = name.rpartition(".")
    if package:
        vars(sys.modules[package]).setdefault(child, module)
    return module


def import_root(path: Path) -> Path:
    """The folder above the file's outermost package, or else the file's own folder."""
    # A package needs no __init__.py, and then only the dots of a relative import show its depth.
    imports = re.findall(rb"^from +(\.+)[\w.]* +import\b", path.read_bytes(), re.MULTILINE)
    depth = max(map(len, imports), default=0)
    root = path.parent
    while root != root.parent and "." not in root.name:
        if depth <= 0 and not (root / "__init__.py").is_file():
            break
        root, depth = root.parent, depth - 1
    return root


def search_first(folder: Path) -> None:
    """Put a folder at the front of the path, and free the names that the user's files have.

    The worker's modules keep the standard ones that they have imported already.
    """
    if str(folder) in user_folders:
        return
    sys.path.insert(0, str(folder))
    user_folders.append(str(folder))
    for name, module in list(sys.modules.items()):
        if "." not in name and name not in ALWAYS_STANDARD and is_shadowed(name, module):
            displaced.update(remove_modules({name}))


def is_shadowed(name: str, module: ModuleType) -> bool:
    """Whether this is a standard module, and a fresh import would find another file."""
    spec = getattr(module, "__spec__", None)
    if spec is None or not spec.has_location or not spec.origin.startswith(str(LIBRARY)):
        return False
    found = importlib.machinery.PathFinder.find_spec(name)
    return found is not None and found.origin not in (None, spec.origin)


def remove_modules(packages: set[str]) -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}


def is_users_module(name: str) -> bool:
    # A folder without an __init__.py has no origin, and gives way to a standard module.
    spec = importlib.machinery.PathFinder.find_spec(name, user_folders)
    return spec is not None and spec.origin is not None


def import_standard(name: str) -> ModuleType:
    """Import a standard module after the user's code, whatever the user's files are called."""
    stems = {it.name.partition(".")[0] for folder in user_folders for it in Path(folder).iterdir()}
    clashes = set(filter(is_users_module, stems - ALWAYS_STANDARD - {""}))
    clashes |= {it.partition(".")[0] for it in displaced}
    users, path = remove_modules(clashes), sys.path[:]
    sys.modules.update(displaced)
    sys.path[:] = STANDARD_PATH
    try:
        return importlib.import_module(name)
    finally:
        displaced.update(remove_modules(clashes))
        sys.modules.update(users)
        sys.path[:] = path
