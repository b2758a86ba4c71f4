"""All of a call's work is done inside the measurement."""

from __future__ import annotations

import platform
import shutil
import unittest
from typing import Sequence

from support import Worker, WorkerTest

LAZY = """
    import asyncio, concurrent.futures, itertools, multiprocessing, os, subprocess, threading, time

    def work(n):
        # A sleep is never shorter than it was asked to be, however busy the machine is.
        time.sleep(0.05 if n == 50 else 0)
        log(n, "done")

    def generator(n):
        yield 1
        work(n)

    async def coroutine(n):
        await asyncio.sleep(0)
        work(n)

    async def async_generator(n):
        yield 1
        await coroutine(n)

    async def yields_generator(n):
        yield generator(n)

    async def leaves_task(n):
        async def later():
            await asyncio.sleep(0.001)
            work(n)
        asyncio.ensure_future(later())

    class Awaitable:
        def __init__(self, n):
            self.n = n
        def __await__(self):
            return coroutine(self.n).__await__()

    mapped = lambda n: map(work, [n])
    chained = lambda n: itertools.chain([1], zip(generator(n), itertools.count()))
    in_tuple = lambda n: (1, generator(n))
    in_dict = lambda n: {"rows": [generator(n)]}
    in_long_list = lambda n: [iter(()) for _ in range(40)] + [generator(n)]
    yielded = lambda n: (it for it in ["header", generator(n)])
    yielded_pair = lambda n: (it for it in [("key", coroutine(n))])
    gathered = lambda n: asyncio.gather(coroutine(n))
    own_loop = lambda n: asyncio.run(coroutine(n))
    future = lambda n: concurrent.futures.ThreadPoolExecutor().submit(work, n)
    thread = lambda n: threading.Thread(target=work, args=[n]).start()
    daemon = lambda n: threading.Thread(target=work, args=[n], daemon=True).start()
    process = lambda n: multiprocessing.Process(target=work, args=[n]).start()
    shell_job = lambda n: os.system(f"(sleep 0.05; echo {n} done >> log) &")

    POOL = concurrent.futures.ThreadPoolExecutor()
    def shared_pool(n):
        POOL.submit(work, n)
"""


class WorkThatIsPutOff(WorkerTest):
    def check(self, names: str, measure: str = "time", least_seconds: float = 0.045) -> None:
        self.write("lazy.py", LAZY)
        for name in names.split():
            with self.subTest(name, measure=measure):
                reply = self.start(f"lazy.py:{name}").measure(measure, 50)
                self.assertEqual(set(self.logged(50)), {"done"})
                self.assertGreaterEqual(reply.get("seconds", 1), least_seconds)

    def test_iterators_are_run_to_their_end(self) -> None:
        self.check("generator mapped chained in_tuple in_dict in_long_list yielded yielded_pair")

    def test_awaitables_are_awaited(self) -> None:
        self.check("coroutine async_generator yields_generator Awaitable gathered own_loop")

    def test_background_work_is_waited_for(self) -> None:
        self.check("leaves_task")
        # The caller's wait for a core is taken off its time, and may overlap another's sleep.
        # So the next test has a meter that is no clock.
        self.check("future thread daemon process shell_job shared_pool", least_seconds=0)

    def test_background_work_is_between_the_readings_of_a_meter(self) -> None:
        self.write("lazy.py", LAZY)
        worker = self.load(
            """
            import lazy
            from thetalab_worker.subject import Call

            def jobs_done():
                return open("log").read().count("50 done")

            def f(n, job):
                log("start")
                before, after = Call(getattr(lazy, job), 50).run(jobs_done)
                log(n, after - before)
        """,
            warm_ups=[],
        )
        for job in ["future", "thread", "daemon", "process", "shell_job", "shared_pool"]:
            with self.subTest(job):
                worker.measure("time", 7, arguments={"job": job})
                self.assertEqual(set(self.logged(7)), {"1"})

    def test_every_measure_does_the_work(self) -> None:
        for measure in ("memory", "profile", "bytecodes", "marked"):
            self.check("generator thread", measure)

    def test_an_input_that_is_returned_is_not_read(self) -> None:
        worker = self.load("""
            def make(n):
                yield log(n, "read")
            def f(items):
                return items, range(10**18), open("log", "a")
        """)
        worker.measure("time", 50)
        self.assertEqual(self.logged(50), [])

    def test_a_daemon_that_never_ends_is_refused(self) -> None:
        source = """
            import threading
            def f(n):
                threading.Thread(target=threading.Event().wait, daemon=True, name="idle").start()
        """
        self.assertIn("'idle'", self.load(source, warm_ups=[]).reply("time", 5)["error"])

    def test_work_for_a_thread_of_the_module_is_refused(self) -> None:
        source = """
            import threading
            go = threading.Event()
            def spin():
                go.wait()
                while True:
                    pass
            threading.Thread(target=spin, daemon=True).start()
            def f(n):
                if n == 50:
                    go.set()
        """
        # On a busy machine the thread may get no core in the moment that it is watched.
        errors = (self.load(source).reply("time", 50).get("error", "") for _ in range(20))
        self.assertTrue(any("still working" in error for error in errors))


class Profiles(WorkerTest):
    def test_a_profile_has_only_python_functions_and_none_of_ours(self) -> None:
        worker = self.load("""
            import json
            def leaf(i):
                return json.dumps(i)
            def f(n):
                yield from map(leaf, sorted(range(n)))
        """)
        functions = worker.measure("profile", 30)["functions"]
        users = {it["function"]: it for it in functions if not it["system"]}
        self.assertEqual(set(users), {"f", "leaf"})
        self.assertEqual(users["leaf"]["calls"], 30)
        self.assertTrue(users["leaf"]["location"].endswith("subject.py:3"))
        self.assertEqual([functions[it]["function"] for it in users["f"]["callees"]], ["leaf"])


class Marks(WorkerTest):
    def test_only_the_call_is_between_the_marks(self) -> None:
        worker = self.load("""
            import os
            os.getppid = lambda: log(os.getpid(), "mark")
            def make(n):
                log(os.getpid(), "make")
            def f(_):
                yield log(os.getpid(), "work")
        """)
        process = worker.measure("marked", 50)["process"]
        self.assertEqual(self.logged(process), ["make", "mark", "work", "mark"])

    @unittest.skipUnless(shutil.which("valgrind"), "valgrind is not installed")
    def test_valgrind_counts_the_call_without_its_input(self) -> None:
        launcher = ["valgrind", "--tool=callgrind", "--dump-before=getppid"]
        source = "def make(n): return [0] * n\ndef f(values): return values"
        worker = self.load(source, launcher=launcher, warm_ups=[])
        counts = []
        for size in (3, 100_000):
            process = worker.measure("marked", size)["process"]
            lines = (self.folder / f"callgrind.out.{process}.2").read_text().splitlines()
            counts += [int(it.split()[1]) for it in lines if it.startswith("totals:")]
        self.assertLess(counts[0], 10_000)
        self.assertAlmostEqual(counts[0], counts[1], delta=counts[0] / 10)


@unittest.skipUnless(shutil.which("valgrind"), "valgrind is not installed")
@unittest.skipUnless(platform.machine() == "x86_64", "the client request is for x86-64")
class SwitchedInstrumentation(WorkerTest):
    def load_switched(self, source: str, warm_ups: Sequence[object] = ()) -> Worker:
        launcher = ["valgrind", "--tool=callgrind", "--dump-before=getppid", "--instr-atstart=no"]
        return self.load(source, launcher=launcher, warm_ups=warm_ups, switch_instrumentation=True)

    def instructions(self, reply: dict[str, object], part: int) -> int:
        text = (self.folder / f"callgrind.out.{reply['process']}.{part}").read_text()
        return int(text.rpartition("totals:")[2])

    def test_the_call_is_instrumented_and_its_input_is_not(self) -> None:
        worker = self.load_switched("""
            import os
            def make(n):
                return [it % 2 for it in range(n)]
            def f(values):
                return sum(values) if values else os.system("true")
        """)
        replies = [worker.measure("marked", size) for size in (10_000, 20_000, 0)]
        small, large = (self.instructions(it, part=2) for it in replies[:2])
        self.assertAlmostEqual(large / small, 2, delta=0.1)
        self.assertLess(self.instructions(replies[1], part=1), 20_000)
        reasons = [it.get("incomplete") for it in replies]
        self.assertEqual(reasons, [None, None, "it starts other processes"])

    def test_a_call_counts_the_same_whether_or_not_its_input_was_instrumented(self) -> None:
        source = """
            def make(n):
                return [0] * n
            def f(values):
                return sum(range(5000))
        """
        worker = self.load_switched(source, warm_ups=[{"size": 1}])
        replies = [worker.measure("marked", size) for size in (2, 1_000_000, 2)]
        counts = [self.instructions(it, part=2) for it in replies]
        self.assertGreater(min(counts), 100_000)
        self.assertAlmostEqual(max(counts) / min(counts), 1, delta=0.01)

    def test_it_is_refused_without_valgrind(self) -> None:
        worker = self.load("def f(n): pass", switch_instrumentation=True)
        self.assertIn("not running under valgrind", worker.loaded["error"])
