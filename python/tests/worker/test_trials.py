"""The quick calls of a search for the worst case, and texts that a function rejects."""

from __future__ import annotations

import json

from support import PATIENCE, WorkerTest

PICKY = """
def f(text):
    yield 1
    if text == "bad":
        raise ValueError("no good")
    while text == "endless":
        try:
            sum(range(10**5))
        except ValueError:
            pass

def make(n):
    return "bad" if n > 1 else "good"

make.may_be_rejected = True
"""


def trial(value: str, may_be_rejected: bool = False, seconds: float = PATIENCE) -> object:
    mark = "make.may_be_rejected = True" if may_be_rejected else ""
    generator = f"def make(n): return {value}\n{mark}"
    return {"generator": generator, "size": 3, "seconds": seconds, "making_seconds": PATIENCE}


class Trials(WorkerTest):
    def test_each_ending_is_told_and_a_batch_ends_at_a_hang(self) -> None:
        trials = [
            trial("'good'"),
            trial("'bad'", may_be_rejected=True),
            trial("'bad'"),
            trial("1 / 0"),
            trial("'endless'", seconds=0.01),
            trial("'good'"),
        ]
        file = self.folder / "outcomes"
        batch = {"trials": trials, "seconds": PATIENCE, "outcomes": str(file)}
        self.load(PICKY).measure("trials", 1, batch=batch)
        outcomes = [json.loads(line) for line in file.read_text().splitlines()]
        endings = [it["ending"] for it in outcomes]
        self.assertEqual(endings, ["finished", "rejected", "crashed", "unmade", "stopped"])
        self.assertIn("ValueError: no good", outcomes[1]["error"])

    def test_a_rejected_text_is_measured_only_if_its_generator_allows_that(self) -> None:
        self.assertGreater(self.load(PICKY).measure("bytecodes", 2)["metrics"]["bytecodes"], 0)
        strict = self.load(PICKY.replace("= True", "= False"))
        self.assertIn("no good", strict.reply("time", 2)["error"])
