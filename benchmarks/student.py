"""A simulated learner: a websocket client that speaks Streamlit's protocol, on loopback only."""

import asyncio
import json
import time
from collections.abc import Callable
from typing import Any, Self

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
FIELDS: dict[str, Callable[[Any], dict[str, Any]]] = {
    "text_input": lambda default: {"string_value": default},
    "number_input": lambda default: {"double_value": default},
    "slider": lambda default: {"double_array_value": {"data": list(default)}},
}


class Student:
    def __init__(self, port: int, base: str = "", cookies: str = "") -> None:
        self.address, self.cookies = f"ws://127.0.0.1:{port}{base}", cookies
        self.page = self.query = ""
        self.widgets: dict[str, tuple[str, str]] = {}  # label: (widget id, fragment id)
        self.elements: list[Any] = []  # what the last run drew
        self.cached: dict[str, ForwardMsg] = {}  # as a browser keeps large messages
        self.values: dict[str, dict[str, Any]] = {}  # a browser sends its form fields with each run
        self.chosen: dict[str, dict[str, Any]] = {}  # and whatever has been set by hand
        self.errors = 0
        self.frame: dict[str, Any] = {}  # what the page last told the browser to keep

    async def __aenter__(self) -> Self:
        self.socket = await connect(
            f"{self.address}/_stcore/stream",
            additional_headers={"Cookie": self.cookies},
            subprotocols=[Subprotocol("streamlit")],
            max_size=None,
            open_timeout=120,
            ping_interval=None,
            proxy=None,
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.socket.close()

    async def open(self, page: str, query: str = "") -> float:
        self.page, self.query = page, query
        return await self.run()

    def sees(self, text: str) -> bool:
        return any(text in getattr(element, "body", "") for element in self.elements)

    async def press(self, label: str) -> float:
        return await self.run(label, trigger_value=True)

    async def run(self, label: str | None = None, **value: Any) -> float:
        """Set the widget with this label and rerun. Returns the seconds that it took."""
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string = self.page, self.query
        state.cached_message_hashes.extend(self.cached)
        widget, state.fragment_id = self.widgets[label] if label else ("", "")
        if value and not {"trigger_value", "json_value"} & set(value):
            self.chosen[widget] = value
        for other, held in (self.values | self.chosen).items():
            if other != widget:
                state.widget_states.widgets.add(id=other, **held)
        if label:
            state.widget_states.widgets.add(id=widget, **value)
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(120):
            while not self._take(await self.socket.recv(decode=False)):
                pass
        return time.perf_counter() - start

    def _take(self, received: bytes) -> bool:
        """Note one message. True if it ends the run."""
        message = ForwardMsg.FromString(received)
        if message.ref_hash:
            message = self.cached[message.ref_hash]
        elif message.metadata.cacheable:
            self.cached[message.hash] = message
            if len(self.cached) > 8:
                del self.cached[next(iter(self.cached))]
        kind = message.WhichOneof("type")
        if kind == "new_session":  # A run begins: perhaps a second, after a switch of page.
            self.elements, self.values = [], {}
        elif kind == "navigation":
            menu = message.navigation
            (page,) = (p for p in menu.app_pages if p.page_script_hash == menu.page_script_hash)
            self.page = page.url_pathname
        elif kind == "page_info_changed":
            self.query = message.page_info_changed.query_string
        elif kind == "delta" and (folded := message.delta.add_block.expandable).id:
            self.widgets[folded.label] = (folded.id, message.delta.fragment_id)
        elif kind == "delta" and (name := message.delta.new_element.WhichOneof("type")):
            element = getattr(message.delta.new_element, name)
            self.elements.append(element)
            self.errors += name == "exception" or (
                name == "alert" and element.format == element.ERROR
            )
            if name in FIELDS and element.form_id:
                self.values[element.id] = FIELDS[name](element.default)
            if name == "bidi_component" and element.id.endswith("-frame"):
                self.widgets["frame"], self.frame = (element.id, ""), json.loads(element.json)[1]
            elif hasattr(element, "id") and hasattr(element, "label"):
                self.widgets[element.label] = (element.id, message.delta.fragment_id)
        return kind == "script_finished" and message.script_finished in FINISHED
