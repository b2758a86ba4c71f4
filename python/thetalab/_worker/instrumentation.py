"""Tell callgrind when to instrument the code and when to count, on x86-64 Linux.

Without instrumentation valgrind runs several times faster, so imports and large inputs go without.
But every switch makes it translate the running code again, which takes longer than a small call.
So the worker stays instrumented from its warm-up on, and its forks inherit the translations.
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
TOGGLE_COLLECT = 0x43540002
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

# A switch takes about this many seconds, so an input that takes longer is made without.
SWITCH_SECONDS = 0.2
# Until one has been made, an instrumented input is taken to need this many seconds an item.
LIKELY_SECONDS_AN_ITEM = 30e-6
# A warm-up that is slower than this loses more by being instrumented than its forks gain.
LONGEST_INSTRUMENTED_WARM_UP = 0.5

client_request: Any = None
is_instrumented = False
is_collecting = True
# The function's code lives in this.
page: mmap.mmap | None = None


class InputCost:
    """Foresees whether the next input is too slow to be made with instrumentation."""

    def __init__(self) -> None:
        self.seconds_an_item = LIKELY_SECONDS_AN_ITEM
        self.has_been_slow = not is_instrumented

    def is_slow(self, size: int) -> bool:
        self.has_been_slow |= self.seconds_an_item * size > SWITCH_SECONDS
        return self.has_been_slow

    def record(self, size: int, seconds: float) -> None:
        self.seconds_an_item = seconds / max(size, 1)


def take_control() -> None:
    """Make `instrument` and `collect` work, or fail with the reason. Until then they do nothing."""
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


def instrument(wanted: bool) -> None:
    global is_instrumented, is_collecting
    if wanted != is_instrumented:
        request(START_INSTRUMENTATION if wanted else STOP_INSTRUMENTATION)
        # Callgrind resets its other state at a switch.
        is_instrumented, is_collecting = wanted, True


def collect(wanted: bool) -> None:
    """Whether this thread's instructions are counted. Those that are take time to write out."""
    global is_collecting
    instrument(True)
    if wanted != is_collecting:
        request(TOGGLE_COLLECT)
        is_collecting = wanted


def request(number: int) -> int:
    return client_request(number.to_bytes(8 * REQUEST_WORDS, "little")) if client_request else 0
