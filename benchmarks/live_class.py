"""Two hundred students in a live class: python -m benchmarks.live_class"""

import asyncio
import json
import random
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import psutil

from benchmarks import hosting
from benchmarks.harness import Server
from benchmarks.load import summary
from benchmarks.student import Student
from overfitlab import content
from overfitlab.classroom import rounds
from overfitlab.classroom.store import Store

STUDENTS, IDLE_SECONDS = 200, 10


async def follow(student: Student, port: int, base: str, busy: asyncio.Lock) -> None:
    """As the browser does: poll each second, and ask for a run when the teacher has acted."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.sleep(random.random())
    try:
        while True:
            watch = student.frame["watch"]
            writer.write(
                f"GET {base}{watch['url'][1:]} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()
            )
            await reader.readuntil(b"\r\n\r\n")
            version, _ = json.loads(await reader.readuntil(b"]"))
            if version > watch["seen"][0]:
                async with busy:
                    await student.run("frame", json_value=json.dumps({"pulse": random.random()}))
            await asyncio.sleep(1)
    finally:
        writer.close()


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes if process.is_running())


async def lesson(url: str, store: Store) -> None:
    port, base = urlsplit(url).port or 80, urlsplit(url).path
    secret = store.open_class()
    taught = store.taught(secret)
    assert taught
    async with AsyncExitStack() as stack:
        students = [await stack.enter_async_context(Student(port, base)) for _ in range(STUDENTS)]
        for student in students:
            await student.open("class", f"code={taught[0].code}")
            await student.press("Join")
        locks = {student: asyncio.Lock() for student in students}
        for student in students:
            stack.callback(asyncio.create_task(follow(student, port, base, locks[student])).cancel)

        await asyncio.sleep(2)
        ours = psutil.Process().children(recursive=True)  # The servers, and nginx and PostgreSQL.
        before = cpu_seconds(ours)
        await asyncio.sleep(IDLE_SECONDS)
        print(f"  idle: {(cpu_seconds(ours) - before) / IDLE_SECONDS:.2f} cores")

        async def sees(student: Student, title: str, since: float) -> float:
            async with asyncio.timeout(60):
                while not student.sees(title):
                    student.redrawn.clear()
                    await student.redrawn.wait()
            return time.perf_counter() - since

        async def answers(student: Student, label: str) -> float:
            await asyncio.sleep(5 * random.random())
            async with locks[student]:
                seconds = await student.press(label)
                assert student.sees("Saved")
                if random.random() < 0.2:
                    await student.press(label)  # A double tap.
            return seconds

        poll = rounds.question(content.words("fitting-graph").questions[0])
        activities = [
            (k, rounds.activity(k), said["action"]) for k, said in rounds.ACTIVITIES.items()
        ]
        for kind, spec, label in [("poll", poll, poll["options"][1]), *activities]:
            start = time.perf_counter()
            store.start_round(secret, kind, spec)
            delays = await asyncio.gather(*(sees(s, spec["title"], start) for s in students))
            taps = await asyncio.gather(*(answers(student, label) for student in students))
            taught = store.taught(secret)
            assert taught and taught[0].round
            stored = store.answers(taught[0], taught[0].round)
            print(
                f"  {kind}: seen after {summary(delays)}; saved after {summary(taps)}; "
                f"{len(stored)} answers from {len({answer.seat for answer in stored})} seats"
            )
        print(f"  errors: {sum(student.errors for student in students)}")


def report() -> None:
    print(f"{STUDENTS} students, one process on SQLite:")
    with Server() as server:
        server.wait_until_idle()
        asyncio.run(lesson(server.url, Store(server.environment["OVERFITLAB_DATABASE_URL"])))
    if not (hosting.POSTGRES and hosting.NGINX):
        print("Two processes: not measured, as PostgreSQL or nginx is not installed.")
        return
    print(f"{STUDENTS} students, two processes on PostgreSQL behind nginx:")
    with hosting.postgres() as database, hosting.institution(database) as (url, servers):
        for server in servers:
            server.wait_until_idle()
        asyncio.run(lesson(url, Store(database)))


if __name__ == "__main__":
    report()
