"""The one cache that all pages and learners share, and the queues that fill it."""

import pickle
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

import sklearn  # noqa: F401  (loads the BLAS and OpenMP libraries, so that they can be limited)
from cachetools import LRUCache
from threadpoolctl import threadpool_limits

from overfitlab.science import progress

T = TypeVar("T")


class AbandonedError(Exception):
    """Everyone who asked for this job has gone."""


class Job(Generic[T]):
    """One computation, shared by everyone who asks for its key."""

    def __init__(self) -> None:
        self.future: Future[T] = Future()
        self.progress: float | None = None  # None while it is still in the queue
        self.wanted_at = time.monotonic()


class Engine:
    """Computes each key once, in one of two lanes, and keeps the most recently used results."""

    def __init__(self, max_bytes: int = 48_000_000, patience: float = 5.0) -> None:
        self._cache: LRUCache[Hashable, tuple[Any, int]] = LRUCache(
            max_bytes, getsizeof=lambda entry: entry[1]
        )
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._lock = threading.Lock()
        self._patience = patience
        # One worker a lane: more would only fight the pages for the interpreter.
        self._quick, self._slow = (
            ThreadPoolExecutor(1, name, initializer=threadpool_limits, initargs=(1,))
            for name in ("quick", "slow")
        )

    @property
    def bytes_used(self) -> int:
        return int(self._cache.currsize)

    def get(
        self,
        key: Hashable,
        compute: Callable[[], T],
        *,
        slow: bool = False,
        waiting: Callable[[float | None], None] = lambda share: None,
    ) -> T:
        """The value for `key`. While it is computed, `waiting` hears how far the job has got."""
        while True:
            with self._lock:
                if key in self._cache:
                    return self._cache[key][0]
                if key not in self._jobs:
                    self._jobs[key] = Job()
                    (self._slow if slow else self._quick).submit(self._work, key, compute)
                job: Job[T] = self._jobs[key]
            try:
                return self._wait(job, waiting)
            except AbandonedError:
                continue  # We joined just as it was dropped.

    def _wait(self, job: Job[T], waiting: Callable[[float | None], None]) -> T:
        finished = threading.Event()
        job.future.add_done_callback(lambda _: finished.set())
        job.wanted_at = time.monotonic()
        while not finished.wait(min(0.4, self._patience / 4)):
            job.wanted_at = time.monotonic()
            waiting(job.progress)
        return job.future.result()

    def _work(self, key: Hashable, compute: Callable[[], Any]) -> None:
        job = self._jobs[key]

        def on_progress(share: float) -> None:
            if time.monotonic() - job.wanted_at > self._patience:
                raise AbandonedError
            job.progress = share

        progress.listener.set(on_progress)
        try:
            on_progress(0.0)
            value = compute()
            size = len(pickle.dumps(value, protocol=5))
        except Exception as error:
            with self._lock:
                del self._jobs[key]  # A failure is not kept: the next learner tries afresh.
            job.future.set_exception(error)
        else:
            with self._lock:
                if size <= self._cache.maxsize:
                    self._cache[key] = (value, size)
                del self._jobs[key]
            job.future.set_result(value)


ENGINE = Engine()
