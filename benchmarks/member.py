"""A simulated browser in a live class. It follows the teacher as the scripts in ui/static do."""

import asyncio
import json
import random
import time
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.student import Student


class Member(Student):
    def __init__(self, port: int, base: str = "", cookies: str = "") -> None:
        super().__init__(port, base, cookies)
        self.busy = asyncio.Lock()
        self.redrawn = asyncio.Condition(self.busy)
        self.line: ClientConnection | None = None
        self.finishing: asyncio.Task[None] | None = None

    async def run(self, label: str | None = None, **value: Any) -> float:
        """The time includes any wait for the run before it."""
        start = time.perf_counter()
        async with self.busy:
            await super().run(label, **value)
            self.redrawn.notify_all()
        if self.finishing:
            self.finishing.cancel()
        if seconds := self.frame["finishIn"]:
            self.finishing = asyncio.create_task(self._finish(seconds))
        await self.ask()
        return time.perf_counter() - start

    async def wake(self) -> None:
        await self.run("frame", json_value=json.dumps({"pulse": random.random()}))

    async def _finish(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self.finishing = None
        await self.wake()

    async def ask(self) -> None:
        if self.line:
            await self.line.send(json.dumps(self.frame["watch"]))

    async def follow(self) -> None:
        async with connect(f"{self.address}/overfitlab-class", proxy=None) as self.line:
            await self.ask()
            async for text in self.line:
                if (news := json.loads(text)) is None:
                    await self.ask()
                elif news["page"] not in (None, self.page):
                    await self.open(news["page"], by_history=True)
                else:
                    await self.wake()

    async def seconds_to_see(self, text: str, since: float) -> float:
        """Until a whole run, with this text in it, has arrived."""
        async with asyncio.timeout(30), self.redrawn:
            await self.redrawn.wait_for(lambda: self.sees(text))
        return time.perf_counter() - since
