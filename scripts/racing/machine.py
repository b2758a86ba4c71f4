"""What the race runs on."""

import os
import platform
from pathlib import Path

CPU_FLAGS = {"avx512": "avx512_vbmi2", "avx2": "avx2", "sse4.2": "sse4_2"}


def cpu_field(name: str) -> str:
    """A field of Linux's description of the processor; empty on other systems."""
    try:
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    except OSError:
        return ""
    fields = (line.partition(":") for line in lines)
    return next((value.strip() for key, _, value in fields if key.strip() == name), "")


def instruction_sets() -> list[str]:
    """The values of `--simd` that this machine is known to have, widest first."""
    flags = cpu_field("flags").split()
    return [name for name, flag in CPU_FLAGS.items() if flag in flags] + ["baseline"]


def ordinary_instruction_set() -> str | None:
    """AVX2, which most users have and can go no wider than; none on a machine without it."""
    return "avx2" if "avx2" in instruction_sets() else None


def held_to() -> list[str]:
    """That set as the last argument of an example, which otherwise takes the widest."""
    name = ordinary_instruction_set()
    return [name] if name else []


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def description() -> str:
    processor = cpu_field("model name") or platform.processor() or platform.machine()
    system = f"{platform.system()} {platform.machine()}"
    return f"{processor}, {cores()} cores, widest vectors {instruction_sets()[0]}, {system}"
