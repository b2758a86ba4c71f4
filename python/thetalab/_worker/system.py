"""What the worker asks of Linux and its C library. Elsewhere these functions do nothing."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
from pathlib import Path

if sys.platform != "win32":
    import resource

try:
    import ctypes

    LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
except (ImportError, OSError):
    LIBC = None

PR_SET_CHILD_SUBREAPER = 36
PR_SET_THP_DISABLE = 41
M_TRIM_THRESHOLD = -1
M_MMAP_THRESHOLD = -3


def call_libc(name: str, *arguments: int) -> None:
    if hasattr(LIBC, name):
        getattr(LIBC, name)(*(ctypes.c_long(it) for it in arguments))


def adopt_orphans() -> None:
    """Make a job that a shell leaves in the background our child, so that we can wait for it."""
    call_libc("prctl", PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def use_small_pages() -> None:
    """Keep resident memory from growing in steps of 2 MiB."""
    call_libc("prctl", PR_SET_THP_DISABLE, 1, 0, 0, 0)


def release_free_memory() -> None:
    """Give back what malloc holds in reserve, so that any new use of memory shows."""
    call_libc("malloc_trim", 0)


def keep_freed_memory() -> None:
    """From now on, let malloc keep what is freed."""
    call_libc("mallopt", M_TRIM_THRESHOLD, 2**31 - 1)
    call_libc("mallopt", M_MMAP_THRESHOLD, 32 * 2**20)


def exit_quietly_on_crash() -> None:
    """End at a bad memory access with no core dump and no crash report."""
    if LIBC is not None:
        for number in (signal.SIGSEGV, signal.SIGBUS):
            call_libc("signal", number, ctypes.cast(LIBC._exit, ctypes.c_void_p).value or 0)


def page_faults_of_children() -> int:
    return 0 if sys.platform == "win32" else resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt


def thread_count() -> int:
    """How many threads this process has, with those that C code started."""
    with contextlib.suppress(OSError):
        return len(list(Path("/proc/self/task").iterdir()))
    return 1


def running_children() -> set[int]:
    if sys.platform != "linux":
        return set()
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return set()
    children = set()
    for path in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, ValueError):
            state, parent = (path / "stat").read_bytes().rpartition(b")")[2].split()[:2]
            if int(parent) == os.getpid() and state != b"Z":
                children.add(int(path.name))
    return children
