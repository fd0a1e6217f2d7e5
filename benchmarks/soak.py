"""Memory while students, seeds and uploads come and go: python -m benchmarks.soak [MINUTES]"""

import asyncio
import json
import random
import sys
import time
import urllib.request

from app import CORE
from benchmarks.harness import Server
from benchmarks.student import Student
from benchmarks.tables import synthetic_table

PRESENT = 40  # students at any moment; each stays for about half a minute


async def study(server: Server) -> int:
    async with Student(server.port) as student:
        await student.open(random.choice(CORE), f"predict=off&seed={random.randrange(9000)}")
        for action in range(6):
            await asyncio.sleep(random.uniform(2, 8))
            await (student.press("New sample") if action == 3 else student.run())
        return student.errors


async def upload(server: Server) -> int:
    async with Student(server.port) as student:
        await student.open("your-data")
        (data,) = [
            json.loads(e.json)[1]
            for e in student.elements
            if getattr(e, "id", "").endswith("-upload")
        ]
        table = synthetic_table(3000, seed=random.randrange(9000))
        request = urllib.request.Request(f"{server.url}{data['url'][1:]}", table, method="PUT")
        await asyncio.to_thread(urllib.request.urlopen, request)
        await student.run()
        await student.run("Which column do you want to predict?", string_value="outcome")
        await student.press("Run the course on it")
        assert student.sees("honest")
        await asyncio.sleep(10)
        return student.errors


async def soak(server: Server, minutes: int) -> None:
    end, errors, readings = time.monotonic() + 60 * minutes, [], []

    async def seat(number: int) -> None:
        await asyncio.sleep(random.uniform(0, 30))
        while time.monotonic() < end:
            errors.append(await (study if number else upload)(server))

    seats = asyncio.gather(*map(seat, range(PRESENT)))
    for _ in range(minutes):
        await asyncio.sleep(60)
        readings.append(server.megabytes())
    await seats
    print(f"MB at the end of each minute: {', '.join(f'{mb:.0f}' for mb in readings)}")
    print(
        f"{readings[-1] / readings[1] - 1:+.0%} on the second minute; "
        f"{len(errors)} visits, {sum(errors)} errors"
    )


def report(minutes: int = 10) -> None:
    with Server() as server:
        server.wait_until_idle()
        asyncio.run(soak(server, min(max(minutes, 2), 60)))


if __name__ == "__main__":
    report(*map(int, sys.argv[1:2]))
