"""Tells each browser in a class when its page is out of date. Only then does it ask for a run.

One query, ten times a second, serves every class on this process. Because it reads the store,
it also notices a teacher who is on another process.
"""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from overfitlab.classroom.model import Room, StoreDownError

LOOK_EVERY, LOOK_WHILE_DOWN = 0.1, 2.0  # seconds
LONGEST_WAIT = 10.0  # Then "no news", by which the browser knows that its line is alive.

News = dict[str, str | None]  # the page to go to, or None to run the one that is open


class Watch(BaseModel):
    """What a page showed. Its browser hands this back, and is answered once something is newer."""

    class_id: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    version: int
    activity: int
    round: int | None  # None for a teacher, who is never sent anywhere
    answers_from: float | None  # the time from which new answers are news too

    def news(self, room: Room | None) -> News | None:
        if room is None:
            return {"page": None}
        if room.round and self.round is not None and room.round_number > self.round:
            # Going there directly saves a run, which would only have switched pages.
            return {"page": room.round.page}
        due = self.answers_from is not None and time.time() >= self.answers_from
        if room.version > self.version or (due and room.activity > self.activity):
            return {"page": None}
        return None


class Pulse:
    def __init__(self, look_up: Callable[[Collection[str]], Mapping[str, Room]]) -> None:
        self.route = WebSocketRoute("/{base:path}overfitlab-class", self._serve)
        self._look_up = look_up
        self._waiting: dict[asyncio.Future[News], Watch] = {}
        self._looking: asyncio.Task[None] | None = None

    async def _serve(self, socket: WebSocket) -> None:
        await socket.accept()
        answering = None
        try:
            while True:
                watch = Watch.model_validate_json((await socket.receive()).get("text") or "")
                if answering:
                    answering.cancel()  # The page has moved on since it last asked.
                answering = asyncio.create_task(self._answer(socket, watch))
        except ValidationError:
            pass  # The browser has gone, or is not one of ours.
        finally:
            if answering:
                answering.cancel()

    async def _answer(self, socket: WebSocket, watch: Watch) -> None:
        news = await self.wait(watch)
        with suppress(WebSocketDisconnect):
            await socket.send_json(news)

    async def wait(self, watch: Watch) -> News | None:
        news: asyncio.Future[News] = asyncio.Future()
        self._waiting[news] = watch
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())
        try:
            return await asyncio.wait_for(news, LONGEST_WAIT)
        except TimeoutError:
            return None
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
                if not future.done() and (news := watch.news(rooms.get(watch.class_id))):
                    future.set_result(news)
            await asyncio.sleep(LOOK_EVERY)
