"""The live class's baseline: students on a page that reruns itself every second."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

from benchmarks.harness import BASELINE_PAGE, Server
from benchmarks.load import summary
from benchmarks.student import Student
from overfitlab import content
from overfitlab.classroom import rounds
from overfitlab.classroom.store import Store


async def two_polls(server: Server, count: int, idle_seconds: float) -> None:
    store = Store(server.environment["OVERFITLAB_DATABASE_URL"])
    taught = store.taught(secret := store.open_class())
    assert taught
    first, second = map(rounds.question, content.words("fitting-graph").questions[:2])
    store.start_round(secret, "poll", first)

    async def sees_the_second(student: Student) -> float:
        await asyncio.sleep(random.random())
        while not student.sees(second["title"]):
            tick = asyncio.create_task(asyncio.sleep(1))
            await student.run(first["options"][0], trigger_value=False)  # its fragment alone
            arrived = time.perf_counter()
            await tick
        return arrived

    async with AsyncExitStack() as stack:
        students = [await stack.enter_async_context(Student(server.port)) for _ in range(count)]
        for student in students:
            await student.open("", f"class={taught[0].id}")
        seen, before = asyncio.gather(*map(sees_the_second, students)), server.cpu_seconds()
        await asyncio.sleep(idle_seconds)
        print(f"  idle: {(server.cpu_seconds() - before) / idle_seconds:.2f} cores")
        start = time.perf_counter()
        store.start_round(secret, "poll", second)
        print(f"  a poll: seen after {summary([moment - start for moment in await seen])}")


def report(count: int, idle_seconds: float) -> None:
    print(f"Baseline, {count} students on timed reruns:")
    # With Streamlit's collection after each run it would be no contest.
    with Server(BASELINE_PAGE.with_name("clicker.py"), ["--runner.postScriptGC=false"]) as server:
        asyncio.run(two_polls(server, count, idle_seconds))
