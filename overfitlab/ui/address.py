"""Where this server can be reached."""

import threading
import webbrowser

import streamlit as st


def address_at(host: str) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"http://{host}:{st.get_option('server.port')}/{base}".rstrip("/")


def announce() -> None:
    address = address_at("127.0.0.1")
    print(f"Overfit Lab is at {address} (Ctrl+C stops it)", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
