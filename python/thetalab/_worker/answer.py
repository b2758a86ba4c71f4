"""Reduce what one call does to a digest, by which two functions are compared.

The answer is the result, what was printed, and what the call has made of its input. An input that
has become the result is told only once, so a sort may work in place or on a copy.
"""

from __future__ import annotations

import gc
import hashlib
import io
import os
import tempfile
from pathlib import Path
from typing import Iterator

from . import canonical, lazy, streams, system
from .subject import Call

MOST_OUTPUT_BYTES = 64 * 2**20


def digest(call: Call, output: str | None) -> str:
    """Make the call and digest its answer, whose text is also written to `output`."""
    # Collections would go over the growing graph again and again.
    gc.disable()
    hashed, text = hashlib.sha256(), io.BytesIO()
    for line in answer_lines(call):
        data = line.encode("utf-8", "backslashreplace") + b"\n"
        hashed.update(data)
        if output and text.tell() < MOST_OUTPUT_BYTES:
            text.write(data)
    if output:
        Path(output).write_bytes(text.getvalue()[:MOST_OUTPUT_BYTES])
    return hashed.hexdigest()[:32]


def answer_lines(call: Call) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        printed = Path(folder, "printed")
        before = input_lines(call)
        flush_output()
        streams.redirect(1, str(printed))
        result = lazy.collect(call.function(call.argument))
        call.result = result
        call.finish_background()
        # Lazy values inside the result run here, and may print too.
        graph = canonical.build_graph(result, run_lazy=True)
        flush_output()
        streams.redirect(1, os.devnull)

        result_lines, after = list(canonical.lines(graph)), input_lines(call)
        yield "result:"
        yield from result_lines
        if after not in (before, result_lines):
            yield "input after the call:"
            yield from after
        yield "printed:"
        with printed.open(encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            for line in file:
                yield f"  {line[:-1]}" if line.endswith("\n") else f"  {line}\n(no line end)"


def input_lines(call: Call) -> list[str]:
    return list(canonical.lines(canonical.build_graph(call.argument, run_lazy=False)))


def flush_output() -> None:
    streams.flush()
    system.call_libc("fflush", 0)
