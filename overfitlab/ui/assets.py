"""Serves our scripts, styles and the installed plotly.js, so that no page calls another host."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import plotly
import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

STATIC = Path(__file__).parent / "static"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
FILES = {path.name: path for path in sorted(STATIC.iterdir())} | {
    "plotly.min.js": Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
}
# The address changes with the contents, so a browser may keep each file for good.
VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in FILES.values())).hexdigest()[:12]


def url(name: str) -> str:
    """Relative to the page, so that it also works under a proxy's sub-path."""
    return f"./overfitlab-assets/{VERSION}/{name}"


def style(name: str) -> None:
    """By its address, so that it is not sent again with every run."""
    st.html(f'<style>@import "{url(name)}";</style>')


@cache
def text(name: str) -> str:
    return FILES[name].read_text(encoding="utf-8")


@cache
def gzipped(name: str) -> bytes:
    return gzip.compress(FILES[name].read_bytes(), 6)


def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(gzipped(name), media_type=TYPES[FILES[name].suffix], headers=headers)


ROUTE = Route("/{base:path}overfitlab-assets/{version}/{name}", serve)
