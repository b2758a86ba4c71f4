"""A profile names each function's dearest line, and the built-in that does its work."""

from __future__ import annotations

import bisect
import re
import sys
import unittest
from typing import Any

from support import SOURCE, WorkerTest

sys.path.insert(0, str(SOURCE))
from thetalab_worker import operations, shares  # noqa: E402


class Holder:
    __slots__ = ("text",)

    def __init__(self) -> None:
        self.text = "x" * 100

    @property
    def trap(self) -> None:
        raise AssertionError("the user's code was run")


class Operations(WorkerTest):
    def test_the_operation_with_the_largest_operand_is_named(self) -> None:
        cases = {
            "str(values.pop(0)).lower()": "list.pop",
            "few.insert(0, 1), values.insert(0, 1)": "list.insert",
            "bisect.insort_left(values, 1)": "bisect.insort_left",
            "pattern.match(holder.text)": "re.Pattern.match",
            "sorted(values)": "sorted",
            "list(values)": "list()",
            "1 not in values": "`in` on a list",
            "values[1:]": "a slice of a list",
            "del values[0]": "`del` on a list",
            "holder.text += 'x'": "str +=",
            "few + values": "list +",
            "values += few": None,
            "values.pop(), values.append(len(values)), few.pop(0)": None,
            "1 in table, table.pop(1), holder.trap.pop(0)": None,
        }
        path = self.folder / "lines.py"
        path.write_text("\n".join(cases))
        names: dict[str, Any] = {
            **{"bisect": bisect, "sys": sys, "pattern": re.compile("x"), "holder": Holder()},
            **{"values": [0] * 100, "few": [0], "table": dict.fromkeys(range(100))},
        }
        frame = eval(compile("sys._getframe()", str(path), "eval"), names)
        for line, (text, name) in enumerate(cases.items(), start=1):
            with self.subTest(text):
                found = operations.largest(frame, line)
                self.assertEqual(found and found.name, name)


class Shares(unittest.TestCase):
    def share(self, *samples: tuple[list[int], float]) -> list[dict[str, Any]]:
        """Two functions of one name, on lines 1 to 9 and 3 to 5, in a call of one second."""
        functions = [
            {"span": ("a.py", "f", 1, 9), "own": 3.0, "inclusive": 4.0},
            {"span": ("a.py", "f", 3, 5), "own": 1.0, "inclusive": 1.0},
        ]
        stacks = [([("a.py", "f", it) for it in lines], seconds) for lines, seconds in samples]
        operations = [(("a.py", "f", 4), "list.pop")]
        run = {"seconds": 1.0, "intervals": 300, "samples": stacks, "operations": operations}
        return list(shares.apply(functions, [run])["functions"])

    def test_samples_decide_the_shares_and_the_lines(self) -> None:
        outer, inner = self.share(([4, 5, 8], 2), ([5, 8], 1), ([7], 1), ([99], 5))
        self.assertEqual(outer, {"own": 0.25, "inclusive": 1, "line": {"number": 8}})
        line = {"number": 4, "builtin": "list.pop"}
        self.assertEqual(inner, {"own": 0.75, "inclusive": 0.75, "line": line})

    def test_a_call_with_few_samples_keeps_the_shares_of_the_profiler(self) -> None:
        outer, inner = self.share(([4, 8], 0.0001))
        self.assertEqual((outer["own"], inner), (0.75, {"own": 0.25, "inclusive": 0.25}))


@unittest.skipUnless(sys.platform == "linux", "only Linux is sampled")
class Samples(WorkerTest):
    def test_an_operator_is_blamed_in_its_own_function(self) -> None:
        # The search is over 99% of the work, and Python runs no signal handler in `has`.
        worker = self.load("""
            def has(values, value):
                found = value in values
                return found
            def f(n):
                values = [0] * n
                for value in range(1, 300):
                    has(values, value)
        """)
        functions = worker.measure("profile", 50_000)["functions"]
        dearest = max(functions, key=lambda it: it["own"])
        self.assertEqual((dearest["function"], dearest["calls"]), ("has", 299))
        self.assertEqual(dearest["line"], {"number": 3, "builtin": "`in` on a list"})

    def test_a_call_with_an_alarm_of_its_own_is_profiled_without_samples(self) -> None:
        worker = self.load("""
            import signal
            signal.signal(signal.SIGALRM, lambda *_: log(50, "alarm"))
            def f(n):
                sum(range(10**6))
        """)
        reply = worker.measure("profile", 50)
        self.assertEqual((reply["metrics"], len(reply["functions"]), self.logged(50)), ({}, 1, []))
