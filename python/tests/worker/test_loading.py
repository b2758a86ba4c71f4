"""Functions load as Python would load them, and cannot disturb the protocol."""

from __future__ import annotations

from support import WorkerTest


class Loading(WorkerTest):
    def check(
        self, function: str, expected: str, environment: dict[str, str] | None = None
    ) -> None:
        with self.subTest(function):
            self.start(function, environment=environment).measure("time", 50, answer=True)
            self.assertEqual(set(self.logged(50)), {expected})

    def test_packages(self) -> None:
        job = "from . import json\nimport shop.prices\ndef f(n): log(n, __name__, json.OWN)"
        for name in ("__init__.py", "prices.py", "till/__init__.py"):
            self.write(f"src/shop/{name}")
        self.write("src/shop/till/json.py", "OWN = 1")
        self.write("src/shop/till/job.py", job)
        self.check("src/shop/till/job.py:f", "shop.till.job 1")
        self.check("shop.till.job:f", "shop.till.job 1", {"PYTHONPATH": "src"})

    def test_a_package_without_an_init_file(self) -> None:
        self.write("plain/other.py", "VALUE = 2")
        self.write("plain/job.py", "from .other import VALUE\ndef f(n): log(n, VALUE)")
        self.check("plain/job.py:f", "2")
        self.check("plain.job:f", "2")

    def test_any_file_name(self) -> None:
        for name in ("script", "my file.py", "a.b.py", "os.py", "json.py", "main.py"):
            self.write(f"{name} folder/{name}", "def f(n): log(n, 'ran')")
            self.check(f"{name} folder/{name}:f", "ran")

    def test_methods(self) -> None:
        source = """
            class Solution:
                def method(self, n): log(n, type(self).__name__)
                @staticmethod
                def static(n): log(n, "static")
                @classmethod
                def of_class(cls, n): log(n, "class")
            class Box:
                def __init__(self, n): self.n = n
                def show(self): log(self.n, "input")
        """
        self.write("it.py", source)
        self.check("it.py:Solution.method", "Solution")
        self.check("it.py:Solution.static", "static")
        self.check("it.py:Solution.of_class", "class")
        self.start("it.py:Box.show", "it.py:Box").measure("time", 50)
        self.assertEqual(set(self.logged(50)), {"input"})

    def test_neighbours_with_the_names_of_standard_modules(self) -> None:
        names = ["token", "json", "random", "queue", "tokenize", "signal", "select", "types"]
        for name in names:
            self.write(f"{name}.py", "OWN = 1")
        total = " + ".join(f"{name}.OWN" for name in names)
        self.write("job.py", f"import {', '.join(names)}\nasync def f(n): log(n, {total}, 1 // n)")
        self.check("job.py:f", "8 0")
        self.check("job:f", "8 0")
        self.assertIn("ZeroDivisionError", self.start("job.py:f").reply("time", 0)["error"])

    def test_pythonpath_does_not_replace_the_workers_modules(self) -> None:
        self.write("lib/json.py", "OWN = 1")
        self.write("job.py", "import json\ndef f(n): log(n, json.OWN)")
        self.check("job.py:f", "1", {"PYTHONPATH": "lib"})

    def test_the_function_and_the_input_share_a_module(self) -> None:
        self.write("job.py", "class Item: pass\ndef f(it): log(50, isinstance(it, Item))")
        self.write("inputs.py", "import job\ndef make(n): return job.Item()")
        self.write("other/job.py", "def make(n): return n")
        for make_input, expected in [("inputs.py:make", "True"), ("other/job.py:make", "False")]:
            self.start("job.py:f", make_input).measure("time", 50)
            self.assertEqual(set(self.logged(50)), {expected})

    def test_dataclasses_and_multiprocessing(self) -> None:
        for method in ("fork", "spawn", "forkserver"):
            source = f"""
                from __future__ import annotations
                import dataclasses, multiprocessing
                @dataclasses.dataclass
                class Item:
                    size: int
                def f(n):
                    with multiprocessing.get_context("{method}").Pool(1) as pool:
                        log(n, pool.apply(Item, [n]))
            """
            self.write("job.py", source)
            self.check("job.py:f", "Item(size=50)")

    def test_what_is_missing_is_named(self) -> None:
        self.write("job.py", "VALUE = 1\ndef present(n): pass")
        for target, expected in [
            ("job.py:absent", "job.py has no function 'absent'; it has present"),
            ("job.py:VALUE", "not a function"),
            ("absent.py:f", "no file 'absent.py'"),
            ("some.module:f", "no module"),
        ]:
            self.assertIn(expected, self.start(target).loaded["error"])

    def test_the_protocol_is_out_of_reach(self) -> None:
        worker = self.load("""
            import os, sys
            def disturb(n):
                log(n, repr(sys.stdin.read()))
                print('\\nthetalab-reply {"error": "printed"}', flush=True)
                os.write(1, b'\\nthetalab-reply {"error": "written"}\\n')
                sys.stdin.close(), sys.stdout.close(), os.closerange(0, 256)
            def log(*_): pass
            disturb(0)
            f = disturb
        """)
        for _ in range(2):
            worker.measure("time", 50, answer=True)
        self.assertEqual(set(self.logged(50)), {"''"})
