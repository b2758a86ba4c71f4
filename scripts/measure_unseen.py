"""Judge the true class of each function in calibration/programs/unseen.py, as a user would.

    python3 scripts/measure_unseen.py [FLAG...]

The flags go to `thetalab measure`. It needs a release build, and prints a line for each function.
"""

import json
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FILE = ROOT / "calibration" / "programs" / "unseen.py"
BINARY = ROOT / "target" / "release" / "thetalab"


def judge(function: str, make_input: str, claim: str) -> dict[str, Any]:
    subject = ["--python", f"{FILE}:{function}", "--input", f"{FILE}:{make_input}"]
    command = [str(BINARY), "measure", *subject, "--time", claim, "--json", *sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        ended = subprocess.run(command, cwd=scratch, stdout=subprocess.PIPE, check=False)
    answer: dict[str, Any] = json.loads(ended.stdout)["time"]
    return answer


def main() -> None:
    sys.path.insert(0, str(FILE.parent))
    verdicts, seconds = [], []
    for function, make_input, claim in runpy.run_path(str(FILE))["FUNCTIONS"]:
        start = time.monotonic()
        answer = judge(function.__name__, make_input.__name__, claim)
        seconds.append(time.monotonic() - start)
        verdicts.append(answer["verdict"])
        found = f"{answer['verdict']} by {answer['metric']}, best fit {answer['best_fit']}"
        print(f"{function.__name__} ({claim}): {found}, {seconds[-1]:.0f} s", flush=True)
    counts = [f"{verdicts.count(it)} {it}" for it in ("confirmed", "inconclusive", "refuted")]
    print(f"{', '.join(counts)}; median {statistics.median(seconds):.0f} s")


if __name__ == "__main__":
    main()
