import json
import os
import subprocess
import sys
import urllib.request
import zipfile

import psutil
import pytest

from benchmarks.harness import Server
from lessons.fitting_graph import recipe
from overfitlab import catalog
from overfitlab.cli import main
from overfitlab.ui.address import same_origin_only


def test_run_prints_the_table_for_any_seed(capsys):
    main(["run", "fitting-graph", "--set", "seed=31", "--set", "rows=100", "--json"])
    printed = json.loads(capsys.readouterr().out)
    expected = recipe.experiment("wave", 100, 0.15, 31)
    assert printed["columns"] == list(expected.columns)
    assert printed["rows"] == pytest.approx(expected.to_numpy())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "fitting"], "no lesson is called"),
        (["run", "fitting-graph", "--set", "rows"], "NAME=VALUE"),
        (["run", "fitting-graph", "--set", "depth=3"], "no setting is called"),
        (["run", "fitting-graph", "--set", "seed=-1"], "from 0 to 9999"),
        (["--port", "70000"], "--port"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_help_does_not_load_the_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "overfitlab", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "argparse" in imported
    assert not any(library in imported for library in ("sklearn", "numpy", "streamlit"))


def test_the_wheel_serves_from_any_folder_on_loopback_only(tmp_path):
    build = [
        sys.executable,
        "-m",
        "build",
        "--no-isolation",
        "--outdir",
        tmp_path,
        catalog.APP_ROOT,
    ]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    assert {path.name.split("-")[0] for path in site.iterdir()} == {"overfitlab"}

    class Installed(Server):
        def command(self):
            return [sys.executable, "-m", "overfitlab", "--no-browser", "--port", str(self.port)]

    environment = os.environ | {"PYTHONPATH": str(site)}
    with Installed(tmp_path / "anywhere", environment=environment) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        with urllib.request.urlopen(f"{server.url}/overfitlab-assets/any/scrubber.js") as response:
            assert response.headers["Content-Encoding"] == "gzip"
    table = subprocess.check_output(
        [sys.executable, "-m", "overfitlab", "run", "fitting-graph"], cwd=tmp_path, env=environment
    )
    assert b"holdout" in table


def test_a_socket_from_another_site_is_refused_before_streamlit_sees_it():
    seen = []

    async def inner(scope, receive, send):
        seen.append("let in")

    async def send(message):
        seen.append(message["type"])

    for origin in (b"http://localhost:8501", b"http://localhost:9", b"null"):
        headers = [(b"host", b"localhost:8501"), (b"origin", origin)]
        with pytest.raises(StopIteration):
            same_origin_only(inner)({"type": "websocket", "headers": headers}, None, send).send(
                None
            )
    assert seen == ["let in", "websocket.close", "websocket.close"]
