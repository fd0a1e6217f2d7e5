"""Lets page runs in a few at a time, so that a crowd does not stall everybody else.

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
# Streamlit sends every 5 ms, and a lone run would leave the process idle until then. Presses do go
# one at a time, as that pause is what lets the other students through.
AT_ONCE = 4
# A turn ends with its run, or after this many seconds, so a slow run holds nobody up for long.
LONGEST_TURN = 0.06
LONGEST_PRESS = 0.6  # enough for the first press to compute what the rest will share
CROWD = 20  # runs waiting for a turn

_waiting = 0


def is_crowded() -> bool:
    return _waiting >= CROWD


async def _wait_for_turn(queue: asyncio.Semaphore) -> None:
    global _waiting
    _waiting += 1
    try:
        await queue.acquire()
    finally:
        _waiting -= 1


def take_turns(app: ASGIApp) -> ASGIApp:
    queues: WeakValueDictionary[tuple[str, bool], asyncio.Semaphore] = WeakValueDictionary()

    async def paced(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not scope["path"].endswith("/_stcore/stream"):
            await app(scope, receive, send)
            return
        running: set[asyncio.Task[None]] = set()
        finished = asyncio.Event()

        async def end_turn(queue: asyncio.Semaphore, seconds: float) -> None:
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
                queue = queues.setdefault((page, press), asyncio.Semaphore(1 if press else AT_ONCE))
                await _wait_for_turn(queue)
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
