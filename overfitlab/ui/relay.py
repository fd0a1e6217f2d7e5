"""A student's line to their class: it sends their view whenever that changes, and takes their taps.

No page is run for either. At 10 ms or more a run, the last of 200 students would wait for seconds.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from overfitlab.classroom import roll, seat_view, taps
from overfitlab.classroom.model import RefusedError, Room, StoreDownError
from overfitlab.ui import pulse
from overfitlab.ui.pulse import Pulse, Watch, next_text

if TYPE_CHECKING:
    from overfitlab.classroom.store import Store

T = TypeVar("T")
LastScore = dict[int, float | None]  # of the latest tap on a line, under its round
BOARD_EVERY = 2  # seconds between leaderboards


class Hello(BaseModel):
    token: str


class Relay:
    def __init__(self, store: Callable[[], "Store"], changes: Pulse) -> None:
        self.route = WebSocketRoute("/{base:path}overfitlab-class/seat", self._serve)
        self._store, self._changes = store, changes
        self._reading: dict[tuple[str, int], asyncio.Task[roll.Roll]] = {}
        # Threads of their own, so that a teacher's change never queues behind a class's taps.
        self._errands = ThreadPoolExecutor(8, "seat")

    async def _errand(self, work: Callable[["Store"], T]) -> T:
        done = self._errands.submit(lambda: work(self._store()))
        return await asyncio.shield(asyncio.wrap_future(done))  # A tap outlives its line.

    async def _serve(self, socket: WebSocket) -> None:
        await socket.accept()
        try:
            token = Hello.model_validate_json(await next_text(socket)).token
            async with asyncio.TaskGroup() as tasks:
                showing = tasks.create_task(self._show(socket, token, {}))
                while True:
                    tap = taps.Tap.model_validate_json(await next_text(socket))
                    refusal, score = await self._save(token, tap)
                    showing.cancel()  # What it was about to send may be from before the tap.
                    await socket.send_json({"receipt": refusal})
                    showing = tasks.create_task(self._show(socket, token, {tap.round: score}))
        except* (ValidationError, WebSocketDisconnect, WebSocketDisconnected):
            pass  # The browser has gone, or is not one of ours.

    async def _save(self, token: str, tap: taps.Tap) -> tuple[str, float | None]:
        """Why it was not saved, if it was not; and its score, if it has one."""
        try:
            return "", await self._errand(lambda store: taps.save(store, token, tap))
        except RefusedError as error:
            return f"Your answer was not saved. {error}", None

    async def _show(self, socket: WebSocket, token: str, last: LastScore) -> None:
        while True:
            try:
                await self._show_while_seated(socket, token, last)
            except StoreDownError as error:
                await socket.send_json({"trouble": str(error)})
                await asyncio.sleep(pulse.LOOK_WHILE_DOWN)
            else:
                return await socket.send_json({"view": seat_view.GONE._asdict(), "gone": True})

    async def _show_while_seated(self, socket: WebSocket, token: str, last: LastScore) -> None:
        if (found := await self._errand(lambda store: store.seated(token))) is None:
            return
        watch, seat = Watch(class_id=found[0].id), found[1]
        while True:
            try:
                room = await self._changes.wait(watch)
            except TimeoutError:
                await socket.send_json({})
                continue
            if room is None or seat not in (read := await self._roll(room)).answers:
                return
            view = seat_view.view(read, seat, last.get(room.round_number))
            await socket.send_json({"view": view._asdict()})
            # Everyone's next board falls due at the same moment, so that one reading serves all.
            due = (time.time() // BOARD_EVERY + 1) * BOARD_EVERY
            watch = Watch.of(room, due if "board" in view.screen else None)

    async def _roll(self, room: Room) -> roll.Roll:
        """Those who hear of a change together share one reading of the store."""
        key = room.id, room.activity
        if key not in self._reading:
            reading = asyncio.to_thread(lambda: roll.read(self._store(), room))
            self._reading[key] = asyncio.create_task(reading)
            self._reading[key].add_done_callback(lambda _: self._reading.pop(key))
        return await asyncio.shield(self._reading[key])
