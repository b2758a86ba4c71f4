"""Turn callgrind's instrumentation on and off, on x86-64 Linux.

Without it valgrind runs several times faster. Every switch makes valgrind translate the running
code again, but for one call that is cheaper than to instrument the imports and the input.
"""

from __future__ import annotations

import mmap
import os
import sys
from typing import Any

from . import system
from .errors import Failure

# These numbers are from valgrind.h and callgrind.h.
RUNNING_ON_VALGRIND = 0x1001
START_INSTRUMENTATION = 0x43540004
STOP_INSTRUMENTATION = 0x43540005
REQUEST_WORDS = 6
# A C function that takes the address of a request. Without valgrind it only returns 0.
CLIENT_REQUEST = bytes.fromhex(
    "4889f8"  # mov rax, rdi
    "31d2"  # xor edx, edx
    "48c1c703 48c1c70d 48c1c73d 48c1c733"  # rol rdi by 3, 13, 61 and 51, which valgrind looks for
    "4887db"  # xchg rbx, rbx
    "4889d0"  # mov rax, rdx
    "c3"  # ret
)

client_request: Any = None
# The function's code lives in this.
page: mmap.mmap | None = None


def take_control() -> None:
    """Make `start` and `stop` work, or fail with the reason. Until then they do nothing."""
    global client_request, page
    refusal = "the Python worker cannot switch valgrind's instrumentation on"
    if sys.platform != "linux" or os.uname().machine != "x86_64" or sys.maxsize < 2**32:
        raise Failure(f"{refusal}: this is not x86-64 Linux")
    if system.LIBC is None:
        raise Failure(f"{refusal}: this Python has no ctypes")
    import ctypes

    try:
        protection = mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC
        page = mmap.mmap(-1, mmap.PAGESIZE, flags=mmap.MAP_PRIVATE, prot=protection)
    except OSError as error:
        raise Failure(f"{refusal}: the system gives no executable memory ({error})") from None
    page.write(CLIENT_REQUEST)
    address = ctypes.addressof(ctypes.c_char.from_buffer(page))
    client_request = ctypes.CFUNCTYPE(ctypes.c_uint64, ctypes.c_char_p)(address)
    if not request(RUNNING_ON_VALGRIND):
        raise Failure(f"{refusal}: it is not running under valgrind")


def is_controlled() -> bool:
    return client_request is not None


def start() -> None:
    request(START_INSTRUMENTATION)


def stop() -> None:
    request(STOP_INSTRUMENTATION)


def request(number: int) -> int:
    return client_request(number.to_bytes(8 * REQUEST_WORDS, "little")) if client_request else 0
