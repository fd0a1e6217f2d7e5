"""Notices when a class changes, and tells a teacher's page when to ask for a run.

One query, ten times a second, serves every class on this process. Because it reads the store,
it also notices a teacher or a student who is on another process.
"""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Annotated, Self

from pydantic import BaseModel, Field, ValidationError
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from overfitlab.classroom.model import Room, StoreDownError

LOOK_EVERY, LOOK_WHILE_DOWN = 0.1, 2.0  # seconds
LONGEST_WAIT = 10.0  # Then "no news", by which the browser knows that its line is alive.


class Watch(BaseModel):
    """How a class stood when a browser was last shown it."""

    class_id: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    version: int = -1  # As it has been shown nothing, anything is news.
    activity: int = -1
    answers_from: float | None = None  # the time from which new answers are news too

    @classmethod
    def of(cls, room: Room, answers_from: float | None = None) -> Self:
        return cls(
            class_id=room.id,
            version=room.version,
            activity=room.activity,
            answers_from=answers_from,
        )

    def is_behind(self, room: Room | None) -> bool:
        if room is None or room.version > self.version:
            return True
        due = self.answers_from is not None and time.time() >= self.answers_from
        return due and room.activity > self.activity


async def next_text(socket: WebSocket) -> str:
    """Empty, which no model accepts, once the browser has gone."""
    return (await socket.receive()).get("text") or ""


class Pulse:
    def __init__(self, look_up: Callable[[Collection[str]], Mapping[str, Room]]) -> None:
        self.route = WebSocketRoute("/{base:path}overfitlab-class", self._serve)
        self._look_up = look_up
        self._waiting: dict[asyncio.Future[Room | None], Watch] = {}
        self._looking: asyncio.Task[None] | None = None

    async def _serve(self, socket: WebSocket) -> None:
        await socket.accept()
        answering = None
        try:
            while True:
                watch = Watch.model_validate_json(await next_text(socket))
                if answering:
                    answering.cancel()  # The page has moved on since it last asked.
                answering = asyncio.create_task(self._answer(socket, watch))
        except ValidationError:
            pass  # The browser has gone, or is not one of ours.
        finally:
            if answering:
                answering.cancel()

    async def _answer(self, socket: WebSocket, watch: Watch) -> None:
        changed = False
        with suppress(TimeoutError):
            await self.wait(watch)
            changed = True
        with suppress(WebSocketDisconnect):
            await socket.send_json({"changed": changed})

    async def wait(self, watch: Watch) -> Room | None:
        """The class once it has moved on, as read after this call; None if it has gone."""
        news: asyncio.Future[Room | None] = asyncio.Future()
        self._waiting[news] = watch
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                return await news
        finally:
            del self._waiting[news]

    async def _look(self) -> None:
        while waiting := dict(self._waiting):
            ids = {watch.class_id for watch in waiting.values()}
            try:
                rooms = await asyncio.to_thread(self._look_up, ids)
            except StoreDownError:
                await asyncio.sleep(LOOK_WHILE_DOWN)
                continue
            for future, watch in waiting.items():
                room = rooms.get(watch.class_id)
                if not future.done() and watch.is_behind(room):
                    future.set_result(room)
            await asyncio.sleep(LOOK_EVERY)
