"""A failure is explained in the user's terms, and the worker goes on."""

from __future__ import annotations

from support import WorkerTest


class Errors(WorkerTest):
    def error(self, source: str) -> str:
        worker = self.load(source, warm_ups=[])
        error = str(worker.reply("time", 50)["error"])
        self.assertEqual(worker.reply("time", 50), {"error": error})
        self.assertNotIn("thetalab_worker", error)
        self.assertLess(len(error), 2100)
        return error

    def test_a_traceback_starts_in_the_users_code(self) -> None:
        for source in ("def f(n): 1 / 0", "def f(n): yield 1 / 0", "async def f(n): 1 / 0"):
            expected = [
                "Traceback (most recent call last):",
                f'  File "{self.folder / "subject.py"}", line 1, in f',
                f"    {source}",
                "ZeroDivisionError: division by zero",
            ]
            self.assertEqual(self.error(source).splitlines(), expected)

    def test_mutual_recursion_is_folded(self) -> None:
        error = self.error("def f(n): return g(n)\ndef g(n): return f(n)")
        self.assertIn("the previous 2 frames repeat", error)
        self.assertIn("RecursionError", error)
        self.assertLess(len(error.splitlines()), 12)

    def test_a_long_traceback_keeps_its_head_and_its_exception(self) -> None:
        chain = "".join(f"def g{i}(): g{i + 1}()\n" for i in range(200))
        error = self.error(f"def f(n): g0()\n{chain}def g200(): raise KeyError('x' * 9999)")
        for part in ("line 1, in f\n", "\n  [...]\n  File", "in g200\n", "\nKeyError: 'xxx"):
            self.assertIn(part, error)

    def test_a_cause_is_shown(self) -> None:
        error = self.error("def f(n):\n try: {}[n]\n except KeyError: raise ValueError('\\ud800')")
        self.assertRegex(error, "(?s)KeyError: 50.*ValueError")

    def test_exits_and_signals_are_named(self) -> None:
        self.assertIn("sys.exit()", self.error("import sys\ndef f(n): sys.exit(0)"))
        self.assertIn("exited with code 3", self.error("import os\ndef f(n): os._exit(3)"))
        self.assertIn("SIGSEGV", self.error("import os\ndef f(n): os.kill(os.getpid(), 11)"))

    def test_a_module_that_fails_is_the_reply_to_load(self) -> None:
        self.assertIn("SyntaxError", self.load("def f(:").loaded["error"])
        self.assertIn("sys.exit()", self.load("raise SystemExit").loaded["error"])
        error = self.load("import absent_module").loaded["error"]
        self.assertIn("line 1, in <module>", error.splitlines()[1])
