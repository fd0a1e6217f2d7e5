"""Lets page runs in a few at a time, so that a crowd does not stall everybody else.

A hundred runs started at once share the interpreter, so they all finish late, and so does any run
that starts meanwhile. Taking turns, they finish sooner, and other pages' runs pass between them.
"""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


class Lane(NamedTuple):
    """Each page has a queue for each of these."""

    at_once: int
    head_start: float  # seconds for which a crowd waits on the fit that its first runs began


# Streamlit sends every 5 ms, and one run at a time would leave the process idle until then.
ORDINARY = Lane(4, 0.0)
# These runs share a fit, which is far quicker if they do not compete with it for the interpreter.
# Here that idle time is wanted: it lets the other students through.
PRESSED = Lane(1, 1.0)
LONGEST_TURN = 0.06  # After any head start, a slow run holds the others up for no longer.

CROWD_KEY = "new-sample"  # the button that a whole class presses together


def _lane(run: ClientState) -> Lane:
    pressed = any(state.id.endswith(CROWD_KEY) for state in run.widget_states.widgets)
    return PRESSED if pressed else ORDINARY


def take_turns(app: ASGIApp) -> ASGIApp:
    queues: WeakValueDictionary[tuple[str, Lane], asyncio.Semaphore] = WeakValueDictionary()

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
                page, lane = run.page_script_hash or run.page_name, _lane(run)
                queue = queues.setdefault((page, lane), asyncio.Semaphore(lane.at_once))
                head_start_ends = time.monotonic() + lane.head_start
                await queue.acquire()
                seconds = max(head_start_ends - time.monotonic(), LONGEST_TURN)
                finished.clear()
                running.add(task := asyncio.create_task(end_turn(queue, seconds)))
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
