"""Drive the worker through its protocol, as thetalab does."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
import unittest
from pathlib import Path
from typing import Any, Sequence

MARK = b"thetalab-reply "
SOURCE = Path(__file__).resolve().parents[3] / "crates/sweep/workers/python"
# A worker that hangs is killed after this many seconds, which fails its test.
PATIENCE = 120

# Every subject can write to a log, which shows what ran with no need for a clock.
PRELUDE = """\
def log(*words):
    with open("log", "a") as file:
        print(*words, file=file)
"""


class Worker:
    def __init__(self, command: list[str], folder: Path, environment: dict[str, str]) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env={**os.environ, **environment},
            start_new_session=True,
        )
        self.timer = threading.Timer(PATIENCE, self.kill)
        self.timer.start()
        self.loaded: dict[str, Any] = {}

    def ask(self, **request: object) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        for line in self.process.stdout:
            if line.startswith(MARK):
                return dict(json.loads(line[len(MARK) :]))
        raise AssertionError("the worker ended without a reply")

    def reply(self, measure: str, size: int, **more: object) -> dict[str, Any]:
        assert self.loaded == {}, self.loaded
        return self.ask(**{"measure": measure, "size": size, "seed": 1, "arguments": {}, **more})

    def measure(self, measure: str, size: int, **more: object) -> dict[str, Any]:
        reply = self.reply(measure, size, **more)
        assert "error" not in reply, reply["error"]
        return reply

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.timer.cancel()
        self.kill()
        self.process.communicate()


class WorkerTest(unittest.TestCase):
    def setUp(self) -> None:
        root = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, root)
        self.folder, self.scratch = root / "user", root / "scratch"
        self.folder.mkdir()
        shutil.copytree(SOURCE, self.scratch, ignore=shutil.ignore_patterns("__pycache__"))

    def write(self, name: str, text: str = "") -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text) + "\n" + PRELUDE, encoding="utf-8")

    def start(
        self,
        function: str,
        make_input: str | None = None,
        warm_ups: Sequence[int] = (1,),
        environment: dict[str, str] | None = None,
        launcher: Sequence[str] = (),
        **more: object,
    ) -> Worker:
        command = [*launcher, sys.executable, str(self.scratch / "main.py")]
        worker = Worker(command, self.folder, environment or {})
        self.addCleanup(worker.close)
        points = [{"size": size, "seed": 1, "arguments": {}} for size in warm_ups]
        worker.loaded = worker.ask(function=function, input=make_input, warm_ups=points, **more)
        return worker

    def load(self, source: str, **more: Any) -> Worker:
        """Start a worker on the function `f`, with `make` as its input if there is one."""
        self.write("subject.py", source)
        return self.start(
            "subject.py:f", "subject.py:make" if "def make" in source else None, **more
        )

    def logged(self, size: int) -> list[str]:
        """Take the lines of the log that start with this size, without it."""
        path = self.folder / "log"
        lines = path.read_text().splitlines() if path.exists() else []
        path.write_text("")
        return [
            rest for first, _, rest in (it.partition(" ") for it in lines) if first == str(size)
        ]
