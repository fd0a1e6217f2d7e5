import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from overfitlab.engine import Engine
from overfitlab.science import progress

WAIT = 30  # Only ever reached when a test fails.


def test_many_askers_share_one_computation():
    engine, calls, everyone_waits = Engine(patience=0.2 * WAIT), [], threading.Barrier(21)

    def compute():
        calls.append(1)
        everyone_waits.wait(WAIT)
        return object()

    def ask(_):
        once = [lambda: everyone_waits.wait(WAIT)]
        return engine.get("key", compute, waiting=lambda share: once and once.pop()())

    with ThreadPoolExecutor(20) as pool:
        values = list(pool.map(ask, range(20)))
    assert len(calls) == 1
    assert len(set(map(id, values))) == 1


def test_the_cache_is_bounded_in_bytes_and_drops_the_least_recently_used():
    engine = Engine(max_bytes=3500)
    for key in ("a", "b", "c", "a", "d"):
        engine.get(key, lambda: bytes(1000))
    assert engine.bytes_used <= 3500
    assert engine.get("a", lambda: "computed again") == bytes(1000)
    assert engine.get("b", lambda: "computed again") == "computed again"


def test_a_value_larger_than_the_cache_is_returned_and_evicts_nothing():
    engine = Engine(max_bytes=500)
    engine.get("small", lambda: 1)
    assert engine.get("large", lambda: bytes(1000)) == bytes(1000)
    assert engine.get("small", lambda: 2) == 1


def test_a_failure_reaches_its_asker_and_is_not_kept():
    engine = Engine()
    with pytest.raises(ZeroDivisionError):
        engine.get("key", lambda: 1 / 0)
    assert engine.get("key", lambda: "mended") == "mended"


def test_long_work_reports_progress_and_does_not_hold_up_quick_work():
    engine, heard, release = Engine(), threading.Event(), threading.Event()

    def long_job():
        progress.report(0.5)
        return release.wait(WAIT)

    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(
            engine.get, "long", long_job, slow=True, waiting=lambda s: s == 0.5 and heard.set()
        )
        assert heard.wait(WAIT)
        assert engine.get("quick", lambda: "done") == "done"
        assert not long.done()
        release.set()
        assert long.result() is True


def test_work_that_nobody_waits_for_is_dropped():
    engine, never = Engine(patience=0.2), threading.Event()
    finished = []

    def endless():
        for _ in progress.tracked(range(WAIT * 100)):
            never.wait(0.01)
        finished.append(True)

    def leave(share):
        raise KeyboardInterrupt  # as Streamlit ends a run when its learner moves on

    with pytest.raises(KeyboardInterrupt):
        engine.get("endless", endless, waiting=leave)
    assert engine.get("next", lambda: "served") == "served"
    assert not finished
