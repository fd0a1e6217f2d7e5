"""An institution's set-up on loopback: PostgreSQL, two app processes, and deploy/nginx.conf."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.harness import Server, free_port, wait_for_port
from overfitlab.catalog import APP_ROOT

POSTGRES = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def postgres() -> Iterator[str]:
    """A new, empty database server. Yields its URL."""
    assert POSTGRES
    owner: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}  # It refuses root.
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, "postgres")
        quiet = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **owner}
        subprocess.run(
            [POSTGRES, "-D", folder, "-U", "lab", "-E", "UTF8", "--no-sync"], check=True, **quiet
        )
        port = str(free_port())
        command = [
            f"{POSTGRES.parent}/postgres",
            "-D",
            folder,
            "-k",
            folder,
            "-h",
            "127.0.0.1",
            "-p",
            port,
        ]
        process = subprocess.Popen(command, **quiet)
        try:
            ready = [f"{POSTGRES.parent}/pg_isready", "-h", "127.0.0.1", "-p", port]
            for _ in range(300):
                if subprocess.call(ready, **quiet) == 0:
                    break
                time.sleep(0.1)
            yield f"postgresql://lab@127.0.0.1:{port}/postgres"
        finally:
            process.send_signal(signal.SIGINT)
            process.wait()


@contextmanager
def institution(database_url: str) -> Iterator[tuple[str, list[Server]]]:
    """Yields the public address, and the two processes behind it."""
    assert NGINX
    settings = {"OVERFITLAB_DATABASE_URL": database_url, "STREAMLIT_SERVER_BASE_URL_PATH": "lab"}
    with (
        Server(environment=settings) as first,
        Server(environment=settings) as second,
        tempfile.TemporaryDirectory() as folder,
    ):
        port, site = free_port(), (APP_ROOT / "deploy/nginx.conf").read_text()
        site = site.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
        site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
        config = Path(folder) / "nginx.conf"
        config.write_text(
            f"daemon off; pid {folder}/pid; events {{ worker_connections 4096; }}\n"
            f"http {{ access_log off; {paths}\n{site} }}"
        )
        process = subprocess.Popen([NGINX, "-c", config, "-e", f"{folder}/errors"])
        try:
            wait_for_port(port, process)
            yield f"http://127.0.0.1:{port}/lab", [first, second]
        finally:
            process.terminate()
            process.wait()
