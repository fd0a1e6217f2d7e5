"""Holds a learner's table in memory for as long as they are connected, and no longer.

Streamlit's own uploader writes large files to disk and keeps them after a learner has gone, so
uploads and downloads have a route of their own. Its address holds a secret that one session knows.
"""

import secrets
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from overfitlab.engine import Engine
from overfitlab.tables.model import MAX_BYTES

T = TypeVar("T")

MOST_BYTES_HELD = 8 * MAX_BYTES  # over all learners
# Lanes apart from the lessons', and no cache: results go in the workspace and leave with it.
TABLE_ENGINE = Engine(max_bytes=0)
_open: dict[str, "Workspace"] = {}


class Workspace:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self.load("", b"")

    def load(self, name: str, content: bytes) -> None:
        self.name, self.content = name, content
        self.results: dict[str, tuple[Hashable, Any]] = {}
        self.downloads: dict[str, Callable[[], str]] = {}

    @property
    def url(self) -> str:
        return f"./overfitlab-table/{self.token}"

    def get(
        self,
        step: str,
        key: Hashable,
        compute: Callable[[], T],
        waiting: Callable[[float | None], None],
        slow: bool = True,
    ) -> T:
        """The result of one step. Only the latest is kept, for as long as its `key` holds."""
        results = self.results

        def work() -> None:
            results[step] = (key, compute())

        while step not in results or results[step][0] != key:
            TABLE_ENGINE.get((id(results), step, key), work, slow=slow, waiting=waiting)
        return results[step][1]

    def release(self) -> None:
        _open.pop(self.token, None)
        self.load("", b"")


@st.cache_resource(scope="session", on_release=Workspace.release, show_spinner=False)
def workspace() -> Workspace:
    own = Workspace()
    _open[own.token] = own
    return own


async def _upload(request: Request) -> Response:
    own, content = _open.get(request.path_params["token"]), bytearray()
    if own is None:
        return Response(status_code=404)
    held = sum(len(other.content) for other in list(_open.values()) if other is not own)
    try:
        async for piece in request.stream():
            content += piece
            if len(content) > MAX_BYTES or held + len(content) > MOST_BYTES_HELD:
                return Response(status_code=413 if len(content) > MAX_BYTES else 503)
    except ClientDisconnect:
        return Response(status_code=400)
    own.load(request.query_params.get("name", "")[:200] or "table", bytes(content))
    return Response(status_code=204)


async def _download(request: Request) -> Response:
    own, name = _open.get(request.path_params["token"]), request.path_params["name"]
    if own is None or (write := own.downloads.get(name)) is None:
        return Response("This table has been released. Go back and choose it again.", 404)
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(
        await run_in_threadpool(write), headers=headers, media_type="application/octet-stream"
    )


ROUTES = [
    Route("/{base:path}overfitlab-table/{token}", _upload, methods=["PUT"]),
    Route("/{base:path}overfitlab-table/{token}/{name}", _download),
]
