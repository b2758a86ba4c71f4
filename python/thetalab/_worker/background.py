"""Wait for the tasks, threads and processes that a call leaves running."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import time
from typing import Any

from . import event_loop, system
from .errors import Failure

# A daemon thread that uses no processor time for this long is taken to run for ever.
PATIENCE = 1.0
# Threads that were there before the call are watched for this long after it.
WATCH = 0.02


class Background:
    """What has started to run since this object was made."""

    def __init__(self) -> None:
        self.old_tasks = set(event_loop.pending_tasks())
        self.old_threads = set(threading.enumerate())
        self.old_processes = set(processes())
        self.old_children = system.running_children()

    def tasks(self) -> list[Any]:
        return [it for it in event_loop.pending_tasks() if it not in self.old_tasks]

    def threads(self) -> list[threading.Thread]:
        new = [it for it in threading.enumerate() if it not in self.old_threads]
        return [it for it in new if is_python_thread(it)]

    def processes(self) -> list[Any]:
        return [it for it in processes() if it not in self.old_processes]

    def children(self) -> set[int]:
        return system.running_children() - self.old_children - multiprocessing_servers()

    def is_running(self) -> bool:
        return bool(self.tasks() or self.threads() or self.processes() or self.children())

    def may_be_running(self) -> bool:
        """A pool that was there before may have been given work too."""
        return any(map(is_in_pool, self.old_threads)) or self.is_running()

    def wait(self) -> None:
        """Wait for everything. The pools that exist now take no work afterwards."""
        while True:
            self.wait_for_tasks()
            self.wait_for_threads_and_processes()
            if not self.is_running():
                return

    def wait_for_tasks(self) -> None:
        while tasks := self.tasks():
            event_loop.wait_for(event_loop.library.wait(tasks))

    def wait_for_threads_and_processes(self) -> None:
        # A thread may still give work to a pool, so the pools are closed after the others end.
        for thread in self.threads():
            if not thread.daemon and not is_in_pool(thread):
                thread.join()
        close_pools()
        for thread in self.threads():
            join(thread)
        for process in self.processes():
            process.join()
        for child in self.children():
            with contextlib.suppress(ChildProcessError):
                os.waitpid(child, 0)


def refuse_busy_threads() -> None:
    """Nothing tells when a thread of the user's module is done with work that a call gave it."""
    if not hasattr(time, "pthread_getcpuclockid"):
        return
    others: list[Any] = [it for it in threading.enumerate() if it is not threading.current_thread()]
    # A thread that ends meanwhile has no clock any more.
    with contextlib.suppress(OSError):
        clocks = [time.pthread_getcpuclockid(it.ident) for it in others if is_python_thread(it)]
        before = sum(map(time.clock_gettime, clocks))
        time.sleep(WATCH if clocks else 0)
        if sum(map(time.clock_gettime, clocks)) - before > WATCH / 20:
            raise Failure(
                "a thread was still working after the call returned; "
                "wait for its work inside the function"
            )


def is_python_thread(thread: Any) -> bool:
    """A thread that C code started can be neither joined nor watched."""
    return type(thread).__name__ != "_DummyThread" and thread.ident is not None


def join(thread: threading.Thread) -> None:
    while thread.is_alive():
        before = time.process_time()
        thread.join(PATIENCE)
        is_idle = time.process_time() - before < PATIENCE / 100
        if thread.daemon and thread.is_alive() and is_idle:
            raise Failure(
                f"the call left the daemon thread '{thread.name}' waiting, so its work has no "
                "clear end; stop the thread or close its pool before the function returns"
            )


def close_pools() -> None:
    """Let the executors finish their work, as Python does when it exits, but allow new ones."""
    for kind, is_exiting in [("thread", "_shutdown"), ("process", "_global_shutdown")]:
        if module := sys.modules.get(f"concurrent.futures.{kind}"):
            module._python_exit()
            setattr(module, is_exiting, False)


def is_in_pool(thread: threading.Thread) -> bool:
    owner = getattr(thread, "_target", None) or thread
    return str(getattr(owner, "__module__", "")).startswith("concurrent.futures")


def processes() -> list[Any]:
    module = sys.modules.get("multiprocessing.process")
    return list(module.active_children()) if module else []


def multiprocessing_servers() -> set[int]:
    """The processes that multiprocessing keeps for itself until Python exits."""
    servers = set()
    if tracker := sys.modules.get("multiprocessing.resource_tracker"):
        servers.add(tracker._resource_tracker._pid)
    if forkserver := sys.modules.get("multiprocessing.forkserver"):
        servers.add(forkserver._forkserver._forkserver_pid)
    return servers
