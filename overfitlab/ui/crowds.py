"""Lets page runs in one at a time, so that a crowd does not stall everybody else.

A hundred runs started at once share the interpreter, so they all finish late, and so does any run
that starts meanwhile. Taking turns, they finish sooner, and other pages' runs pass between them.
"""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

CROWD_KEY = "new-sample"  # The button that a whole class presses together has a queue of its own.
# A turn ends with its run, or after this many seconds, so a slow run holds nobody up for long.
LONGEST_TURN = 0.01
LONGEST_PRESS = 0.6  # enough for the first press to compute what the rest will share


def take_turns(app: ASGIApp) -> ASGIApp:
    queues: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = WeakValueDictionary()

    async def paced(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not scope["path"].endswith("/_stcore/stream"):
            await app(scope, receive, send)
            return
        running: set[asyncio.Task[None]] = set()
        finished = asyncio.Event()

        async def end_turn(queue: asyncio.Lock, seconds: float) -> None:
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), seconds)
            queue.release()

        async def admit() -> Message:
            message = await receive()
            request = BackMsg.FromString(message.get("bytes") or b"")
            if request.HasField("rerun_script"):
                run = request.rerun_script
                press = any(state.id.endswith(CROWD_KEY) for state in run.widget_states.widgets)
                page = run.page_script_hash or run.page_name
                await (queue := queues.setdefault((page, press), asyncio.Lock())).acquire()
                finished.clear()
                ending = end_turn(queue, LONGEST_PRESS if press else LONGEST_TURN)
                running.add(task := asyncio.create_task(ending))
                task.add_done_callback(running.discard)
            return message

        async def watch(message: Message) -> None:
            sent = message.get("bytes") or b""
            short = running and len(sent) < 200  # The message that ends a run is tiny.
            if short and ForwardMsg.FromString(sent).HasField("script_finished"):
                finished.set()
            await send(message)

        await app(scope, admit, watch)

    return paced
