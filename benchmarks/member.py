"""Simulated browsers in a live class. They follow it as the scripts in ui/static do."""

import asyncio
import json
import random
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.student import Student


class Console(Student):
    """A teacher's page, which asks for a run when it is out of date (pulse.js)."""

    def __init__(self, port: int, base: str, secret: str) -> None:
        super().__init__(port, base, f"overfitlab_teacher={secret}")
        self.busy = asyncio.Lock()
        self.line: ClientConnection | None = None

    async def run(self, label: str | None = None, **value: Any) -> float:
        """The time includes any wait for the run before it."""
        start = time.perf_counter()
        async with self.busy:
            await super().run(label, **value)
        await self.ask()
        return time.perf_counter() - start

    async def ask(self) -> None:
        if self.line:
            await self.line.send(json.dumps(self.frame["watch"]))

    async def follow(self) -> None:
        async with connect(f"{self.address}/overfitlab-class", proxy=None) as self.line:
            await self.ask()
            async for text in self.line:
                if json.loads(text)["changed"]:
                    await self.run("frame", json_value=json.dumps({"pulse": random.random()}))
                else:
                    await self.ask()


class Phone(Student):
    """A student, who is sent views, and runs a page only to go to another (seat.js)."""

    def __init__(self, port: int, base: str) -> None:
        super().__init__(port, base)
        self.view: dict[str, Any] = {"mark": None, "page": "class", "screen": {}}
        self.receipts: asyncio.Queue[str] = asyncio.Queue()
        self.is_current = True  # whether the view is newer than the last receipt
        self.redrawn = asyncio.Condition()
        self.journey: asyncio.Task[None] | None = None

    async def follow(self) -> None:
        async with connect(f"{self.address}/overfitlab-class/seat", proxy=None) as self.line:
            await self.line.send(json.dumps({"token": self.frame["seat"]}))
            async for text in self.line:
                message = json.loads(text)
                self.errors += bool(message.get("receipt") or message.get("trouble"))
                if "receipt" in message:
                    self.is_current = False
                    self.receipts.put_nowait(message["receipt"])
                if view := message.get("view"):
                    is_new, self.view = view["mark"] != self.view["mark"], view
                    self.is_current = True
                    if is_new and (self.page, view["page"]) != ("class", "class"):
                        self.journey = asyncio.create_task(self._travel(view))
                    await self._redraw()

    async def _travel(self, view: dict[str, Any]) -> None:
        await self.open(view["page"], urlencode({**(view["query"] or {}), "sent": view["mark"]}))
        self.journey = None
        await self._redraw()

    async def _redraw(self) -> None:
        async with self.redrawn:
            self.redrawn.notify_all()

    def shows(self, text: str) -> bool:
        """In the view or preview that is on the screen, or else in a lesson's finished page."""
        if self.view["page"] != "class" and not self.journey:
            return self.sees(text)
        screen = self.view["screen" if self.view["page"] == "class" else "preview"] or {}
        return any(text in part for part in screen.values())

    async def seconds_until(self, holds: Callable[[], bool], since: float) -> float:
        async with asyncio.timeout(30), self.redrawn:
            await self.redrawn.wait_for(holds)
        return time.perf_counter() - since

    async def tap(self, form: dict[str, str], times: int = 1) -> float:
        """Until each tap has its receipt, and the screen says so."""
        start = time.perf_counter()
        for _ in range(times):
            await self.line.send(json.dumps({"round": self.view["round"], "form": form}))
        for _ in range(times):
            await self.receipts.get()
        return await self.seconds_until(lambda: self.is_current and self.shows("Saved"), start)
