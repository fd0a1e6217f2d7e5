"""Keeps one class's "everyone press New sample" from stalling everybody else on the server.

A hundred runs started at once share the interpreter, so they all finish late, and so does any run
that starts meanwhile. Let in one at a time, they finish no later, and others pass between them.
"""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

CROWD_KEY = "new-sample"  # A button's key is part of the message that its press sends.
LONGEST_TURN = 0.6  # seconds: enough for the first press to compute what the rest will share


def one_press_at_a_time(app: ASGIApp) -> ASGIApp:
    turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # one for each page

    async def paced(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await app(scope, receive, send)
            return
        running: set[asyncio.Task[None]] = set()
        finished = asyncio.Event()

        async def end_turn(turn: asyncio.Lock) -> None:
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), LONGEST_TURN)
            turn.release()

        async def admit() -> Message:
            message = await receive()
            if CROWD_KEY.encode() in (message.get("bytes") or b""):
                run = BackMsg.FromString(message["bytes"]).rerun_script
                turn = turns.setdefault(run.page_script_hash or run.page_name, asyncio.Lock())
                await turn.acquire()
                finished.clear()
                running.add(task := asyncio.create_task(end_turn(turn)))
                task.add_done_callback(running.discard)
            return message

        async def watch(message: Message) -> None:
            sent = message.get("bytes") or b""
            if (
                running
                and len(sent) < 200
                and ForwardMsg.FromString(sent).HasField("script_finished")
            ):
                finished.set()
            await send(message)

        await app(scope, admit, watch)

    return paced
