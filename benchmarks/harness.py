"""Starts a server on loopback and a Chromium to visit it. Tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from overfitlab.catalog import APP_ROOT

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
BASELINE_PAGE = Path(__file__).parent / "baseline" / "page.py"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline and process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5):
            return
        time.sleep(0.1)
    process.kill()
    raise RuntimeError(f"{process.args!r} did not start")


class Server:
    """A Streamlit process of our own, which can be killed and started again on the same port."""

    def __init__(
        self,
        script: Path = APP_ROOT / "app.py",
        flags: Sequence[str] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.script, self.flags = script, flags
        self.folder = tempfile.TemporaryDirectory()  # so that no real class is ever touched
        store = {"OVERFITLAB_DATABASE_URL": f"sqlite:///{self.folder.name}/classes.sqlite"}
        self.environment = {**os.environ, **store, **(environment or {})}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        flags = [f"--server.port={self.port}", "--server.address=127.0.0.1", *self.flags]
        flags += ["--server.headless=true", "--browser.gatherUsageStats=false"]
        return [sys.executable, "-m", "streamlit", "run", str(self.script), *flags]

    def start(self) -> Self:
        self.process = subprocess.Popen(
            self.command(), cwd=self.script.parent, env=self.environment, stdout=subprocess.DEVNULL
        )
        wait_for_port(self.port, self.process)
        return self

    def wait_until_idle(self) -> None:
        """Wait for the warm-up, or whatever else is running, to end."""
        watched = psutil.Process(self.process.pid)
        for _ in range(300):
            if watched.cpu_percent(interval=1.0) < 5:
                return

    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
        self.folder.cleanup()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def settle(page: Page) -> None:
    """Wait until the script has finished and every chart on the page is drawn."""
    page.wait_for_function(
        """() => document.querySelector('[data-test-script-state="notRunning"] h1')
            && !document.querySelector('[data-testid="stSkeleton"]')
            && (!document.querySelector('.st-key-stage') || document.querySelector('.scrubber'))
            && [...document.querySelectorAll('.ol-caption')].every(p => p.closest('.ol-stage'))""",
        timeout=120_000,
    )
