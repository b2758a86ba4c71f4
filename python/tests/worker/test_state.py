"""Every call starts from the same loaded state."""

from __future__ import annotations

from support import WorkerTest

# Each function is short, and kills its process group if it finds what an earlier call left.
MEMOS = """
    import functools, io, os, signal

    def check(is_fresh):
        if not is_fresh:
            os.killpg(0, signal.SIGKILL)

    NUMBERS, FLAGS, LAST = {}, bytearray(100), None

    def in_dict(n):
        check(n != 50 or n not in NUMBERS)
        NUMBERS[n] = 1

    def in_global(n):
        global LAST
        check(n != 50 or LAST != n)
        LAST = n

    def in_default(n, seen=set()):
        check(n != 50 or n not in seen)
        seen.add(n)

    def in_buffer(n):
        check(n != 50 or not FLAGS[n])
        FLAGS[n] = 1

    cached = functools.lru_cache(None)(abs)
    def in_cache(n):
        check(n != 50 or cached.cache_info().currsize <= 1)
        cached(n)

    class Box:
        def __init__(self, n):
            self.is_used = False

    def on_input(box):
        check(not box.is_used)
        box.is_used = True

    text = lambda n: io.StringIO("x" * n)
    def in_file(file):
        check(file.read())
"""


class FreshState(WorkerTest):
    def test_no_call_sees_a_memo_of_another(self) -> None:
        self.write("memos.py", MEMOS)
        inputs = {"on_input": "memos.py:Box", "in_file": "memos.py:text"}
        for name in ["in_dict", "in_global", "in_default", "in_buffer", "in_cache", *inputs]:
            with self.subTest(name):
                worker = self.start(f"memos.py:{name}", inputs.get(name))
                for measure in ("time", "time", "memory", "profile", "marked"):
                    worker.measure(measure, 50, answer=True)

    def test_set_up_is_done_by_the_first_warm_up_that_works(self) -> None:
        source = """
            import os, sys
            ready = []
            def f(n):
                if n == 1: raise ValueError
                if n == 2: sys.exit(1)
                if n == 3: os._exit(1)
                if n == 4: os.closerange(0, 1024)
                log(n, ready[:1])
                ready.append(n)
        """
        self.load(source, warm_ups=[1, 2, 3, 4, 5, 6]).measure("time", 50)
        self.assertEqual(set(self.logged(50)), {"[5]"})

    def test_a_warm_up_may_hang(self) -> None:
        source = "def f(n):\n    while n == 1: pass"
        self.load(source, warm_up_seconds=0.2).measure("time", 50)

    def test_a_warm_up_that_would_answer_for_every_size_is_left_out(self) -> None:
        worker = self.load("""
            def make(n):
                return "x" * n
            def f(text, start=0, memo={}):
                if start not in memo:
                    log(len(text), "work")
                    memo[start] = len(text)
                return memo[start]
        """)
        worker.measure("time", 50)
        self.assertEqual(set(self.logged(50)), {"work"})

    def test_tiny_calls_leave_a_shared_input_alone(self) -> None:
        worker = self.load("""
            import pathlib, time
            def make(n):
                pathlib.Path("input").write_text(str(n))
                return pathlib.Path("input")
            def f(path):
                time.sleep(0.05 * (path.read_text() == "50"))
                path.write_text("0")
        """)
        self.assertGreater(worker.measure("time", 50)["seconds"], 0.045)

    def test_generators_seeded_at_import_give_one_input(self) -> None:
        source = """
            import random
            random.seed(7)
            own = random.Random(7)
            def make(n):
                log(n, random.random(), own.random())
            def f(_):
                random.random()
        """
        for warm_ups in ([], [1]):
            worker = self.load(source, warm_ups=warm_ups)
            for measure in ("time", "memory"):
                worker.measure(measure, 50, answer=True)
        self.assertEqual(set(self.logged(50)), {"0.32383276483316237 0.32383276483316237"})

    def test_arguments_and_the_seed_go_to_the_function_that_gets_the_size(self) -> None:
        source = "def make(n, seed, shape): return n, seed, shape\ndef f(it): log(*it)"
        self.load(source).measure("time", 50, seed=3, arguments={"shape": "flat"})
        self.assertEqual(set(self.logged(50)), {"3 flat"})

    def test_a_worker_with_threads_makes_one_call_and_is_spent(self) -> None:
        source = """
            import threading
            threading.Thread(target=threading.Event().wait, daemon=True).start()
            memo = {}
            def f(n):
                log(n, n in memo)
                memo[n] = bytes(n)
                return n
        """
        self.assertTrue(self.load(source).measure("time", 50)["spent"])
        self.assertEqual(self.logged(50), ["False"])
        reply = self.load(source).measure("memory", 10**6, answer=True)
        self.assertEqual(set(self.logged(10**6)), {"False"})
        self.assertAlmostEqual(reply["bytes"], 10**6, delta=10**4)
        plain = self.load("def f(n): return n").measure("time", 10**6, answer=True)
        self.assertEqual(reply["answer"], plain["answer"])
        self.assertNotIn("spent", plain)

    def test_a_system_without_forks_makes_one_call_and_is_spent(self) -> None:
        worker = self.load("import os\ndel os.fork\ndef f(n): log(n, 'call')")
        self.assertTrue(worker.measure("time", 50)["spent"])
        self.assertEqual(self.logged(50), ["call"])

    def test_no_files_are_left(self) -> None:
        before = set(self.scratch.rglob("*"))
        worker = self.load("""
            import os, tempfile
            def make(n):
                return tempfile.NamedTemporaryFile() if n == 50 else None
            def f(file):
                file and log(50, file.name)
        """)
        worker.measure("time", 50, answer=True)
        self.assertEqual({(self.folder / it).exists() for it in self.logged(50)}, {False})
        self.assertEqual(set(self.scratch.rglob("*")), before)


class Calling(WorkerTest):
    def test_the_file_is_there_during_the_call_alone(self) -> None:
        source = """
            import os
            def make(n):
                log(n, "input", os.path.exists("calling"))
                return n
            def f(n):
                log(n, "call", os.path.exists("calling"))
        """
        calling = self.folder / "calling"
        self.load(source).measure("marked", 50, calling=str(calling))
        self.assertEqual(self.logged(50), ["input False", "call True"])
        self.assertFalse(calling.exists())
