"""Installs the peers at their pinned versions, and holds them to one thread and AVX2."""

import os
import platform
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from racing import machine
from racing.errors import RaceError

SCRIPTS = Path(__file__).resolve().parents[1]
REQUIREMENTS = SCRIPTS / "requirements.txt"
VENV = SCRIPTS / ".venv"
HAS_MKL = (sys.platform, platform.machine()) == ("linux", "x86_64")
"""The one condition in requirements.txt."""

HELD_TO_AVX2 = (
    "numpy, ducc0 and OpenCV are held to AVX2, and parasail has nothing wider. MKL is asked for "
    "AVX2, but on a processor that is not Intel's it picks its own code. scipy, OR-Tools and "
    "mknapsack have no such setting, and run as they are published."
)


def pinned() -> dict[str, str]:
    lines = (line.partition(";") for line in REQUIREMENTS.read_text(encoding="utf-8").splitlines())
    pins = (pin.partition("==") for pin, _, condition in lines if HAS_MKL or not condition)
    return {name: version for name, _, version in pins}


def all_installed() -> bool:
    try:
        return all(metadata.version(name) == version for name, version in pinned().items())
    except metadata.PackageNotFoundError:
        return False


def set_up(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", *arguments]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
        raise RaceError(f"could not install the peers into {VENV}; remove it to start afresh")


def ensure_installed() -> None:
    """Returns if this Python has the peers; otherwise starts the script again in one that does."""
    if all_installed():
        return
    if Path(sys.prefix).resolve() == VENV.resolve():
        set_up("pip", "install", "--quiet", "--requirement", REQUIREMENTS)
        if not all_installed():
            raise RaceError(f"{VENV} lacks the pinned peers; remove it to start afresh")
        return
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        print(f"installing the peers into {VENV}", file=sys.stderr)
        set_up("venv", VENV)
    os.execv(python, [str(python), *sys.argv])


def set_aside(requirement: str) -> Path:
    """A folder with a package in another version than the pinned one, for a peer's own process."""
    folder = VENV / "aside" / requirement.replace("==", "-")
    if not folder.is_dir():
        set_up("pip", "install", "--quiet", "--no-deps", "--target", folder, requirement)
    return folder


def hold_to_one_thread() -> None:
    """Must be called before any peer is imported."""
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    for variable in ("VECLIB_MAXIMUM_THREADS", "DUCC0_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ[variable] = "1"


def hold_to_avx2() -> None:
    """Must be called before any peer is imported."""
    if "avx512f" in machine.cpu_field("flags").split():
        os.environ.update(
            DUCC0_MAX_PSABI_LEVEL="3",
            MKL_ENABLE_INSTRUCTIONS="AVX2",
            NPY_DISABLE_CPU_FEATURES="X86_V4 AVX512_ICL AVX512_SPR",
            OPENCV_CPU_DISABLE="AVX512-SKX",
            OPENCV_IPP="avx2",
        )


def locate_mkl() -> None:
    """pip puts the library where sparse-dot-mkl does not look."""
    for file in (metadata.files("mkl") or []) if HAS_MKL else []:
        if file.name.startswith("libmkl_rt.so"):
            os.environ["MKL_RT"] = str(file.locate())
