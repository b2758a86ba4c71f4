"""Measure the calibration series of our own programs again, with `thetalab measure`.

    python3 scripts/measure_calibration.py [SET...]

It needs a release build, a C compiler, valgrind, Node and npm, and takes about half an hour.
`cargo run --example calibrate` then judges the series.
"""

import csv
import json
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "calibration" / "programs"
PYTHON = shlex.quote(sys.executable)

# Each algorithm's class, the class one step from it, and one a factor of n or more from it.
LINEAR = ("n", "n log n", "n^2")
LINEARITHMIC = ("n log n", "n", "n^2 log n")
QUADRATIC = ("n^2", "n^2 log n", "n")
CUBIC = ("n^3", "n^3 log n", "n^2")
TEXTBOOK = {
    ("C", "maximum-subarray"): LINEAR,
    ("C", "prefix-function"): LINEAR,
    ("C", "heapsort"): LINEARITHMIC,
    ("C", "fenwick-tree"): LINEARITHMIC,
    ("C", "edit-distance"): QUADRATIC,
    ("C", "increasing-subsequence"): QUADRATIC,
    ("C", "three-sum"): CUBIC,
    ("C", "hanoi"): ("2^n", "n 2^n", "3^n"),
    ("Python", "breadth-first-search"): LINEAR,
    ("Python", "counting-sort"): LINEAR,
    ("Python", "quicksort"): LINEARITHMIC,
    ("Python", "sparse-table"): LINEARITHMIC,
    ("Python", "selection-sort"): QUADRATIC,
    ("Python", "pair-sums"): ("n^2 log n", "n^2", "n log n"),
    ("Python", "matrix-chain"): CUBIC,
    ("Python", "subset-sums"): ("n 2^n", "2^n", "n^3"),
}

# Under valgrind the sizes are fixed, so that the series do not depend on the machine's load. They
# go by the class, up to a few million steps, which Python under valgrind takes seconds for.
COUNTED_SIZES = {
    "n": "1k..128k:x2",
    "n log n": "1k..128k:x2",
    "n^2": "16..1024:x2",
    "n^2 log n": "16..1024:x2",
    "n^3": "16..182:x1.4142",
    "2^n": "8..16:+1",
    "n 2^n": "8..16:+1",
}

# A published package, a release with a quadratic fault, the one that fixed it, and what shows it.
QUEUE = "const q = p.queue((_, done) => setImmediate(done)); for (let k = 0; k < n; k++) q.push(k)"
NODE_PACKAGES = [
    ("async", "1.5.2", "2.6.4", QUEUE),
    ("trim", "0.0.1", "0.0.3", "p('a' + ' '.repeat(n) + 'a' + ' '.repeat(n))"),
    ("trim-newlines", "3.0.0", "3.0.1", r"p.end('a' + '\n'.repeat(n) + 'a' + '\n'.repeat(n))"),
    ("ansi-regex", "5.0.0", "5.0.1", r"p().test('\u001B[' + ';'.repeat(n))"),
]

# The functions of calls.py. Each is measured several times, as its verdict varies from run to run.
SOUND_CALLS = ["count_strings", "make_tuples", "sort", "fill_heap", "json_round_trip", "group"]
QUADRATIC_CALLS = ["insert_at_front", "pop_from_front", "copy_now_and_then"]
CALL_RUNS = 4

# The programs of memory.c and memory.py, each with its class and sizes.
MEMORY = {
    ("C", "walk-list"): (LINEAR, "250..1024k:x2"),
    ("C", "hash-set"): (LINEAR, "1k..8192k:x2"),
    ("C", "inversions"): (QUADRATIC, "125..32k:x2"),
    ("C", "inversions-of-records"): (QUADRATIC, "125..32k:x2"),
    ("C", "grid-paths"): (QUADRATIC, "125..8k:x2"),
    ("Python", "chase"): (LINEAR, "1k..1024k:x2"),
    ("Python", "string-set"): (LINEAR, "1k..1024k:x2"),
    ("Python", "list-membership"): (QUADRATIC, "125..16k:x2"),
    ("Python", "insert-at-front"): (QUADRATIC, "500..64k:x2"),
}

Labels = dict[str, object]
# Each program's labels, and the arguments that name it to `measure`.
Programs = Iterator[tuple[Labels, list[str]]]


def textbook(scratch: Path) -> Programs:
    native = scratch / "textbook"
    subprocess.run(["cc", "-O2", "-o", native, PROGRAMS / "textbook.c"], check=True)
    launchers = {"C": str(native), "Python": f"{PYTHON} {shlex.quote(str(PROGRAMS))}/textbook.py"}
    for (language, name), classes in TEXTBOOK.items():
        labels: Labels = {"id": name, "what": f"{name} ({language})"}
        labels.update(zip(("class", "near_miss", "far_miss"), classes, strict=True))
        yield labels, [f"{launchers[language]} {name} {{n}}"]


def packages(scratch: Path) -> Programs:
    for name, slow, fixed, call in NODE_PACKAGES:
        for version in (slow, fixed):
            folder = scratch / f"{name}-{version}"
            install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", str(folder)]
            subprocess.run([*install, f"{name}@{version}"], check=True)
            script = f"const p = require('{name}'), n = {{n}}; {call}"
            labels = {"id": folder.name, "what": call, "within_n_log_n": version == fixed}
            yield labels, [f"NODE_PATH={folder}/node_modules node -e {shlex.quote(script)}"]


def calls(_scratch: Path) -> Programs:
    file = PROGRAMS / "calls.py"
    for run in range(1, CALL_RUNS + 1):
        for name in SOUND_CALLS + QUADRATIC_CALLS:
            labels = {"id": f"{name}-{run}", "what": name, "within_n_log_n": name in SOUND_CALLS}
            yield labels, ["--python", f"{file}:{name}", "--input", f"{file}:keys"]


def memory(scratch: Path) -> Programs:
    native = scratch / "memory"
    subprocess.run(["cc", "-O2", "-o", native, PROGRAMS / "memory.c"], check=True)
    launchers = {"C": str(native), "Python": f"{PYTHON} {shlex.quote(str(PROGRAMS))}/memory.py"}
    for (language, name), (classes, sizes) in MEMORY.items():
        labels: Labels = {"id": name, "what": f"{name} ({language})"}
        labels.update(zip(("class", "near_miss", "far_miss"), classes, strict=True))
        yield labels, [f"{launchers[language]} {name} {{n}}", "--sizes", sizes]


# The column of results.csv that holds a kind of value, and the labels that say so.
TIMES: tuple[str, Labels] = ("seconds", {"kind": "process-time"})
CALL_TIMES: tuple[str, Labels] = ("seconds", {"kind": "timings"})
COUNTS: tuple[str, Labels] = ("metric_instructions", {"kind": "process-counts"})

# Each set's programs, the flags of `measure`, and its values.
SETS = {
    "textbook-processes": (textbook, ["--budget", "20s"], TIMES),
    "textbook-instructions": (textbook, ["--instructions"], COUNTS),
    "packages": (packages, ["--clock", "--time", "O(n log n)"], TIMES),
    "python-calls": (calls, ["--clock", "--time", "O(n log n)", "--budget", "10s"], CALL_TIMES),
    "processes-with-memory": (memory, ["--repeats", "3"], TIMES),
    "work-with-memory": (memory, ["--repeats", "3", "--seconds"], CALL_TIMES),
}


def measure(arguments: list[str], column: str, out: Path) -> list[list[float]]:
    binary = ROOT / "target" / "release" / "thetalab"
    subprocess.run([binary, "measure", *arguments, "--out", out], check=False)
    return read(column, out)


def read(column: str, out: Path) -> list[list[float]]:
    with (out / "results.csv").open(encoding="utf-8") as table:
        finished = [row for row in csv.DictReader(table) if row["status"] == "ok" and row[column]]
    return sorted([int(row["n"]), json.loads(row[column])] for row in finished)


def main() -> None:
    for name in sys.argv[1:] or SETS:
        programs, flags, (column, kind) = SETS[name]
        lines = []
        with tempfile.TemporaryDirectory() as scratch:
            for labels, program in programs(Path(scratch)):
                is_counted = "--instructions" in flags
                sizes = ["--sizes", COUNTED_SIZES[str(labels["class"])]] if is_counted else []
                out = Path(scratch) / f"{labels['id']}-rows"
                rows = measure(program + flags + sizes, column, out)
                series = {**labels, **kind, "rows": rows}
                if programs is memory:
                    series["memory"] = read("resident_bytes", out)
                lines.append(json.dumps(series, separators=(",", ":")))
        (path,) = (ROOT / "calibration").glob(f"*/{name}.jsonl")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
