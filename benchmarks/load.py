"""A class at work on one server: python -m benchmarks.load [--students N] [--seconds S]"""

import argparse
import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack

import numpy as np

from app import CORE
from benchmarks.harness import BASELINE_PAGE, Server
from benchmarks.student import Student

PAUSE = 5.0  # seconds between one student's actions

Action = Callable[[Student], Awaitable[float]]


def summary(seconds: Sequence[float]) -> str:
    median, p95 = 1000 * np.percentile(seconds, [50, 95])
    return f"p50 {median:.0f} ms, p95 {p95:.0f} ms ({len(seconds)} runs)"


async def seat(stack: AsyncExitStack, port: int, pages: Sequence[str], query: str) -> list[Student]:
    students = [await stack.enter_async_context(Student(port)) for _ in pages]
    for student, page in zip(students, pages, strict=True):
        await student.open(page, query)
    return students


async def work(
    students: Sequence[Student], seconds: float, act: Action = Student.run
) -> list[float]:
    """Each student acts at a random moment in every five seconds."""
    start, times = time.monotonic(), []

    async def study(student: Student) -> None:
        for period in range(int(seconds / PAUSE)):
            await asyncio.sleep(start + (period + random.random()) * PAUSE - time.monotonic())
            times.append(await act(student))

    await asyncio.gather(*map(study, students))
    return times


def spread(count: int) -> list[str]:
    return [CORE[i % len(CORE)] for i in range(count)]


async def steady(
    servers: Sequence[Server], pages: Sequence[str], query: str, seconds: float
) -> str:
    """The students are shared equally among the servers."""
    async with AsyncExitStack() as stack:
        students = []
        for place, server in enumerate(servers):
            students += await seat(stack, server.port, pages[place :: len(servers)], query)
        before = sum(server.cpu_seconds() for server in servers)
        times = await work(students, seconds)
        cores = (sum(server.cpu_seconds() for server in servers) - before) / seconds
        errors = sum(student.errors for student in students)
        megabytes = sum(server.megabytes() for server in servers)
        return f"{summary(times)}, {errors} errors, {cores:.2f} cores, {megabytes:.0f} MB"


async def stampede(server: Server, page: str, rounds: int = 4) -> str:
    """One student presses "New sample"; then a hundred do, while a hundred others carry on."""
    async with AsyncExitStack() as stack:
        seeds = random.sample(range(10, 9000, 10), 2)
        (one,) = await seat(stack, server.port, [page], f"predict=off&seed={seeds[0]}")
        crowd = await seat(stack, server.port, [page] * 100, f"predict=off&seed={seeds[1]}")
        others = await seat(stack, server.port, spread(100), "predict=off")
        alone = [await one.press("New sample") for _ in range(rounds)]
        calm = await work(others, rounds * PAUSE)
        disturbed, together = asyncio.create_task(work(others, rounds * PAUSE)), []
        for _ in range(rounds):
            pause = asyncio.create_task(asyncio.sleep(PAUSE))
            together += await asyncio.gather(*(student.press("New sample") for student in crowd))
            await pause
        return (
            f"alone {summary(alone)}; together {summary(together)}\n"
            f"  the others: before {summary(calm)}; meanwhile {summary(await disturbed)}"
        )


def report(students: int = 300, seconds: float = 30) -> None:
    with Server(BASELINE_PAGE) as server:
        print("baseline, 30 students:", asyncio.run(steady([server], [""] * 30, "", seconds)))
    with Server() as server:
        server.wait_until_idle()
        for count in sorted({100, students}):
            figures = asyncio.run(steady([server], spread(count), "predict=off", seconds))
            print(f"Overfit Lab, {count} students:", figures)
        for page in ("fitting-graph", "cv-lottery"):
            print(f"New sample on {page}:", asyncio.run(stampede(server, page)))
    with Server() as first, Server() as second:
        for server in (first, second):
            server.wait_until_idle()
        figures = asyncio.run(steady([first, second], spread(students), "predict=off", seconds))
        print(f"Overfit Lab, {students} students on two processes:", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300, choices=range(1, 501), metavar="N")
    parser.add_argument("--seconds", type=int, default=30, choices=range(5, 601), metavar="S")
    report(**vars(parser.parse_args()))
