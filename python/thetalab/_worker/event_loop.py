"""The one event loop that runs a subject's coroutines. It is made only if asyncio is in use."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Awaitable

from .loading import import_standard

if TYPE_CHECKING:
    import asyncio

loop: asyncio.AbstractEventLoop | None = None
# Importing asyncio takes seconds under valgrind, so it waits until it is needed.
library: Any = None


def start() -> asyncio.AbstractEventLoop:
    global loop, library
    if loop is None or loop.is_closed():
        library = import_standard("asyncio")
        if sys.platform == "win32":
            loop = library.new_event_loop()
        else:
            # Unlike epoll and kqueue, poll keeps nothing in the kernel that forks would share.
            loop = library.SelectorEventLoop(import_standard("selectors").PollSelector())
    library.set_event_loop(loop)
    return loop


def prepare() -> None:
    """Have the loop ready before a call that may need it."""
    if loop is not None or "asyncio" in sys.modules:
        start()


def wait_for(awaitable: Awaitable[object]) -> object:
    own_loop = start()
    # A future can only be awaited in the loop that made it.
    owner = awaitable.get_loop() if library.isfuture(awaitable) else own_loop  # type: ignore[attr-defined]
    return owner.run_until_complete(awaitable)


def pending_tasks() -> list[Any]:
    return [] if loop is None else list(library.all_tasks(loop))
