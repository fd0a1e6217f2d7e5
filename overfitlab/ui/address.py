"""Where this server can be reached, and from where it may be."""

import ipaddress
import socket
import threading
import webbrowser
from urllib.parse import urlsplit

import psutil
import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def address_at(host: str) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"http://{host}:{st.get_option('server.port')}/{base}".rstrip("/")


def network_hosts() -> list[str]:
    """This computer's addresses on the local network, likeliest first, if it listens there."""
    if st.get_option("server.address") != "0.0.0.0":
        return []
    up = [name for name, state in psutil.net_if_stats().items() if state.isup]
    cards = psutil.net_if_addrs()
    found = [
        ipaddress.ip_address(a.address)
        for n in up
        for a in cards.get(n, [])
        if a.family == socket.AF_INET
    ]
    hosts = [str(host) for host in found if not (host.is_loopback or host.is_link_local)]
    return sorted(
        hosts, key=lambda host: (not host.startswith("192.168."), host.startswith("172."))
    )


def link_to(page: str) -> str:
    """A page's address for other people: as this browser sees it, unless that is "localhost"."""
    here = st.context.url or f"{address_at('127.0.0.1')}/"
    if urlsplit(here).hostname in THIS_COMPUTER and (hosts := network_hosts()):
        return f"{address_at(hosts[0])}/{page}"
    return f"{here.rstrip('/').removesuffix('/teach')}/{page}"


def is_reachable() -> bool:
    return urlsplit(link_to("")).hostname not in THIS_COMPUTER


def announce() -> None:
    address = address_at("127.0.0.1")
    print(f"Overfit Lab is at {address} (Ctrl+C stops it)", flush=True)
    for host in network_hosts():
        print(f"Students join at {address_at(host)}/class; open a class at /teach", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def same_origin_only(app: ASGIApp) -> ASGIApp:
    """Refuses a socket that another site's page opens.

    Streamlit would refuse it too, but only after asking an outside host for this machine's address.
    """

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            origin = headers.get("origin")
            known = origin in (None, *st.get_option("server.corsAllowedOrigins"))
            if not known and str(origin).partition("://")[2] != headers.get("host"):
                await send({"type": "websocket.close", "code": 1008})
                return
        await app(scope, receive, send)

    return guarded
