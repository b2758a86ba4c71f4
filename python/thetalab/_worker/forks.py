"""Run a job in a copy of this process, so that it leaves nothing behind for the next."""

from __future__ import annotations

import contextlib
import marshal
import mmap
import os
import shutil
import signal
import tempfile
import threading
import time
import warnings
from typing import Callable, NoReturn, TypeVar

from . import WORKER_FOLDER, errors, streams, system
from .errors import Failure

Result = TypeVar("Result")

# Only the pages that a result fills are ever allocated.
MAILBOX_BYTES = 32 * 2**20


class TimedOut(Failure):
    """The job was stopped at its time limit."""


class Mailbox(mmap.mmap):
    """The shared memory that carries a result, because the user's code might close a pipe."""


def is_safe() -> bool:
    """A fork would lack this process's other threads, and could not wait for its children."""
    if not hasattr(os, "fork") or threading.active_count() > 1 or system.running_children():
        return False
    if system.thread_count() > 1:
        # Some libraries, such as numpy's OpenBLAS, stop their threads when they see a fork.
        run(lambda: None)
    return system.thread_count() == 1


def run(job: Callable[[], Result], seconds: float | None = None) -> Result:
    """The job's result, which must be plain data. Any failure is raised as a `Failure`."""
    streams.flush()
    with Mailbox(-1, MAILBOX_BYTES) as mailbox:
        folder = tempfile.mkdtemp(dir=WORKER_FOLDER)
        with warnings.catch_warnings():
            # Python warns of threads, and `is_safe` has looked into those.
            warnings.simplefilter("ignore")
            child = os.fork()
        if child == 0:
            # A fork runs no finalizers, so its temporary files are removed from outside.
            tempfile.tempdir = folder
            run_and_exit(job, mailbox)
        try:
            status = wait(child, seconds)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        length = int.from_bytes(mailbox.read(8), "little")
        if length == 0:
            raise Failure(describe_death(status))
        result: Result
        result, error = marshal.loads(mailbox.read(length))
    if error is not None:
        raise Failure(error)
    return result


def run_and_exit(job: Callable[[], object], mailbox: Mailbox) -> NoReturn:
    process = os.getpid()
    try:
        try:
            system.adopt_orphans()
            message = marshal.dumps((job(), None))  # type: ignore[arg-type]
        except BaseException as error:
            message = marshal.dumps((None, errors.describe(error)))
        # If the user's code forked, its copy comes through here too.
        if os.getpid() == process:
            mailbox.write(len(message).to_bytes(8, "little") + message)
        streams.flush()
    finally:
        # An ordinary exit would free every object, which is slow and can overflow the stack.
        os._exit(0)


def wait(child: int, seconds: float | None) -> int:
    # The status is lost if the user's module has told the system to ignore children that end.
    with contextlib.suppress(ChildProcessError):
        if seconds is None:
            return os.waitpid(child, 0)[1]
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            ended, status = os.waitpid(child, os.WNOHANG)
            if ended:
                return status
            time.sleep(0.001)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        raise TimedOut(f"the call took over {seconds} s")
    return 0


def describe_death(status: int) -> str:
    if not os.WIFSIGNALED(status):
        return (
            f"Python exited with code {os.WEXITSTATUS(status)} during the call, as os._exit() "
            "makes it do, but the code must return to be measured"
        )
    number = os.WTERMSIG(status)
    name = {int(it): it.name for it in signal.Signals}.get(number, f"signal {number}")
    hints = {
        "SIGSEGV": "; recursion that overflows the C stack does this, and so can a bug in C code",
        "SIGKILL": "; the system may have run out of memory",
    }
    return f"Python was killed by {name} during the call{hints.get(name, '')}"
