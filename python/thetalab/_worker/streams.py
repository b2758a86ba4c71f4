"""Keep the protocol's streams apart from those that the user's code sees."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

# Code that tidies up by closing low descriptors does not reach this far.
HIGH_DESCRIPTOR = 512

protocol_descriptors: list[int] = []


def private_copy(descriptor: int) -> int:
    """Another descriptor for the same file, which no started program inherits."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            return fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, HIGH_DESCRIPTOR)
    return os.dup(descriptor)


def take_over() -> tuple[BinaryIO, BinaryIO]:
    """Return the requests and the replies, and leave the user's code with neither."""
    requests = os.fdopen(private_copy(0), "rb")
    replies = os.fdopen(private_copy(1), "wb")
    protocol_descriptors.extend([requests.fileno(), replies.fileno()])
    for descriptor in (0, 1):
        redirect(descriptor, os.devnull)
    sys.stdout = text_stream(1)
    return requests, replies


def check_protocol() -> None:
    """Raise an error if the user's code has closed even the protocol's descriptors."""
    for descriptor in protocol_descriptors:
        os.fstat(descriptor)


def redirect(descriptor: int, path: str) -> None:
    opened = os.open(path, os.O_RDWR | os.O_CREAT)
    if opened == descriptor:
        os.set_inheritable(descriptor, True)
    else:
        os.dup2(opened, descriptor)
        os.close(opened)


def text_stream(descriptor: int, buffering: int = -1) -> io.TextIOWrapper:
    binary = os.fdopen(descriptor, "wb" if descriptor else "rb", buffering, closefd=False)
    return io.TextIOWrapper(binary, "utf-8", "backslashreplace", write_through=True)


def stop_buffering() -> None:
    """Text that waits to be written would count as a call's memory."""
    sys.stdout = text_stream(1, buffering=0)


def reopen_closed() -> None:
    """Replace the standard streams that an earlier call closed."""
    for descriptor, name in enumerate(["stdin", "stdout", "stderr"]):
        try:
            os.fstat(descriptor)
        except OSError:
            redirect(descriptor, os.devnull)
        if getattr(getattr(sys, name), "closed", False):
            setattr(sys, name, text_stream(descriptor))


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        with contextlib.suppress(Exception):
            if stream is not None:
                stream.flush()
