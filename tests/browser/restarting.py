"""Waits for an open tab to have drawn its page from a restarted server."""

from benchmarks.harness import settle


def listen_for_runs(page):
    frames = []

    def keep(frame):
        frames.append(frame.encode() if isinstance(frame, str) else frame)

    page.on("websocket", lambda socket: socket.on("framereceived", keep))
    return frames


def wait_for_run(page, frames):
    for _ in range(900):
        if any(b"frame.js" in frame for frame in frames):
            return settle(page)
        page.wait_for_timeout(100)
    raise AssertionError("the tab did not run its page again")
