"""Two hundred students in a live class: python -m benchmarks.live_class"""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import psutil

from benchmarks import clicker, hosting
from benchmarks.harness import Server
from benchmarks.load import summary
from benchmarks.member import Console, Phone
from overfitlab import catalog, content
from overfitlab.classroom import schema
from overfitlab.classroom.activities import SPANS
from overfitlab.classroom.rounds import ACTIVITIES
from overfitlab.classroom.store import Store
from overfitlab.classroom.taps import ONLY_CHOICE
from overfitlab.markup import from_markdown

STUDENTS, IDLE_SECONDS, ANSWER_SECONDS = 200, 10, 5


@dataclass
class Classroom:
    store: Store
    secret: str
    teacher: Console
    students: Sequence[Phone]

    async def change(self, name: str, button: str, text: str) -> None:
        """From the teacher's press until each student is shown `text`, and then has its page."""

        async def wait(student: Phone) -> tuple[float, float]:
            seen = await student.seconds_until(lambda: student.shows(text), start)
            return seen, await student.seconds_until(lambda: not student.journey, start)

        await asyncio.sleep(1)
        assert not any(student.shows(text) for student in self.students)
        pages = [student.page for student in self.students]
        start = time.perf_counter()
        waits = asyncio.gather(*map(wait, self.students))
        console = await self.teacher.press(button)
        seen, whole = zip(*await waits, strict=True)
        print(f"  {name}: seen after {summary(seen)}; console {1000 * console:.0f} ms")
        if pages != [student.page for student in self.students]:
            print(f"    its whole page after {summary(whole)}")

    async def answer(self, form: Callable[[], dict[str, str]]) -> None:
        async def tap(student: Phone) -> float:
            await asyncio.sleep(ANSWER_SECONDS * random.random())
            return await student.tap(form(), times=2 if random.random() < 0.2 else 1)

        taps = await asyncio.gather(*map(tap, self.students))
        taught = self.store.taught(self.secret)
        assert taught and taught[0].round
        stored = self.store.answers(taught[0], taught[0].round)
        seats = len({answer.seat for answer in stored})
        print(f"    saved after {summary(taps)}; {len(stored)} answers from {seats} seats")

    def fill_the_board(self) -> None:
        """As after some minutes of play: fifty more entries a seat, put straight into the store."""
        taught = self.store.taught(self.secret)
        assert taught
        entry = {"class_id": taught[0].id, "round": taught[0].round_number, "truth": 0.6}
        rows = [
            entry | {"seat": s.number, "choice": str(n), "place": n, "score": random.random()}
            for s in taught[1]
            for n in range(50)
        ]
        with self.store.transaction() as db:
            db.execute(schema.answers.insert(), rows)

    async def teach(self, lessons: Sequence[str]) -> None:
        """Each lesson on a sample that is not cached, then a question; then the activities."""
        for slug in lessons:
            words = content.words(slug)
            await self.teacher.run("Lesson", string_value=words.title)
            await self.teacher.run("Your settings · seed 0", bool_value=True)
            await self.teacher.run("Seed", double_value=(seed := random.randrange(1, 9999)))
            await self.change(
                f"send to {slug}", "Send everyone there", from_markdown(words.question)
            )
            for student in self.students:
                assert student.frame["query"]["seed"] == str(seed)
                assert student.sees("Take it with you")
            asked = words.questions[0]
            await self.change("call back to a poll", f"Ask: {asked.ask}", from_markdown(asked.ask))
        await self.answer(lambda: {"choice": "1"})
        await self.change("close", "Close", "Voting is closed")
        await self.change("reveal", "Reveal", "The answer:")
        for kind, said in ACTIVITIES.items():
            await self.change(kind, said["title"], said["title"])
            await self.answer(partial(filled_in, kind))
            if kind == "leaderboard":
                self.fill_the_board()
                await self.answer(partial(filled_in, kind))
            await self.change(f"{kind}, revealed", said["reveal"], from_markdown(said["moral"]))


def filled_in(kind: str) -> dict[str, str]:
    """An activity's form. On the leaderboard, each student tries a model of their own."""
    if kind in ONLY_CHOICE:
        return {"choice": ONLY_CHOICE[kind]}
    return {name: str(random.choice(span)) for name, span in SPANS.items()}


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes if process.is_running())


async def hold_class(url: str, store: Store, lessons: Sequence[str]) -> None:
    port, base = urlsplit(url).port or 80, urlsplit(url).path
    secret = store.open_class()
    taught = store.taught(secret)
    assert taught
    teacher, projector = (Console(port, base, secret) for _ in range(2))
    students = [Phone(port, base) for _ in range(STUDENTS)]
    everyone: list[Console | Phone] = [teacher, projector, *students]
    async with AsyncExitStack() as stack:
        for member in everyone:
            await stack.enter_async_context(member)
        for student in students:
            await student.open("class", f"code={taught[0].code}")
            await student.press("Join")
        await teacher.open("teach")
        await projector.open("teach", "view=projector")
        for member in everyone:
            stack.callback(asyncio.create_task(member.follow()).cancel)

        await asyncio.sleep(2)
        ours = psutil.Process().children(recursive=True)  # The servers, and nginx and PostgreSQL.
        before = cpu_seconds(ours)
        await asyncio.sleep(IDLE_SECONDS)
        print(f"  idle: {(cpu_seconds(ours) - before) / IDLE_SECONDS:.2f} cores")
        await Classroom(store, secret, teacher, students).teach(lessons)
        print(f"  errors: {sum(member.errors for member in everyone)}")


def report() -> None:
    clicker.report(STUDENTS, IDLE_SECONDS)
    lessons = random.sample(catalog.slugs(), 3)
    print(f"{STUDENTS} students, one process on SQLite:")
    with Server() as server:
        server.wait_until_idle()
        store = Store(server.environment["OVERFITLAB_DATABASE_URL"])
        asyncio.run(hold_class(server.url, store, lessons))
    if not (hosting.POSTGRES and hosting.NGINX):
        print("Two processes: not measured, as PostgreSQL or nginx is not installed.")
        return
    print(f"{STUDENTS} students, two processes on PostgreSQL behind nginx:")
    with hosting.postgres() as database, hosting.institution(database) as (url, servers):
        for server in servers:
            server.wait_until_idle()
        asyncio.run(hold_class(url, Store(database), lessons))


if __name__ == "__main__":
    report()
