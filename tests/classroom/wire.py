"""A browser's end of a websocket, joined straight to a route."""

import asyncio
import json
from contextlib import asynccontextmanager

from starlette.applications import Starlette


class Wire:
    def __init__(self):
        self.up, self.down = asyncio.Queue(), asyncio.Queue()

    def say(self, message):
        self.say_text(json.dumps(message))

    def say_text(self, text):
        self.up.put_nowait({"type": "websocket.receive", "text": text})

    async def hear(self):
        return await asyncio.wait_for(self.down.get(), 60)

    async def next(self, kind):
        async with asyncio.timeout(60):
            while kind not in (message := await self.hear()):
                pass
        return message[kind]

    async def take(self, message):
        if message["type"] == "websocket.send":
            self.down.put_nowait(json.loads(message["text"]))


@asynccontextmanager
async def connected(route):
    """On leaving, the browser goes; the route must then end, and without an error."""
    wire, path = Wire(), route.path.replace("{base:path}", "lab/")
    wire.up.put_nowait({"type": "websocket.connect"})
    scope = {"type": "websocket", "path": path, "headers": []}
    wire.serving = asyncio.create_task(Starlette(routes=[route])(scope, wire.up.get, wire.take))
    yield wire
    wire.up.put_nowait({"type": "websocket.disconnect", "code": 1001})
    await asyncio.wait_for(wire.serving, 60)
