"""The `overfitlab` command. Heavy libraries are imported only by the command that needs them."""

import argparse
import io
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from overfitlab import __version__, catalog

if TYPE_CHECKING:
    from overfitlab.settings import BaseSettings


def fail(message: str) -> NoReturn:
    print(f"overfitlab: {message}", file=sys.stderr)
    raise SystemExit(2)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="overfitlab", description="With no command, serves the course on this computer."
    )
    top.add_argument("--version", action="version", version=__version__)
    top.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    top.add_argument("--no-browser", action="store_true", help="do not open a browser")
    top.add_argument("--classroom", action="store_true", help="let the local network in")
    top.set_defaults(command=serve)
    commands = top.add_subparsers(title="commands")

    lesson = argparse.ArgumentParser(add_help=False)
    lesson.add_argument("slug", metavar="SLUG", help=", ".join(catalog.slugs()))
    lesson.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="change one setting"
    )
    run = commands.add_parser("run", parents=[lesson], help="print a lesson's main table")
    run.add_argument("--json", action="store_true", help="with the settings and the finding")
    run.set_defaults(command=run_lesson)
    code = commands.add_parser("export", parents=[lesson], help="print a lesson's code")
    code.add_argument("--notebook", action="store_true", help="as a Jupyter notebook")
    code.set_defaults(command=export_lesson)
    add_check(commands.add_parser("check", help="read your own table, and run the course on it"))
    return top


def add_check(check: argparse.ArgumentParser) -> None:
    check.set_defaults(command=check_table)
    check.add_argument("file", type=Path, metavar="FILE")
    check.add_argument(
        "--target", metavar="COLUMN", help="its name or number; without it, only read"
    )
    check.add_argument("--json", action="store_true")
    reading = check.add_argument_group("how to read the file (by default, worked out)")
    reading.add_argument("--sheet", metavar="NAME")
    reading.add_argument("--encoding", metavar="NAME")
    reading.add_argument("--separator", choices=["tab", "semicolon", "bar", "comma", "space"])
    reading.add_argument("--header", type=int, metavar="LINE", help="0 if there is none")
    reading.add_argument("--decimal", choices=["point", "comma"])
    reading.add_argument("--dates", choices=["day-first", "month-first"])
    answers = check.add_argument_group("with --target (by default, as the findings suggest)")
    answers.add_argument("--task", choices=["classification", "regression"])
    answers.add_argument("--group", metavar="COLUMN", help='keeps its groups whole; "" for none')
    answers.add_argument("--time", metavar="COLUMN", help='tests on later rows; "" for none')
    for flag, purpose in (("--leave-out", "do not use it"), ("--keep", "use it after all")):
        answers.add_argument(flag, action="append", default=[], metavar="COLUMN", help=purpose)
    answers.add_argument("--report", type=Path, metavar="NEW.html", help="write the report")
    answers.add_argument("--script", type=Path, metavar="NEW.py", help="write the script")


def serve(arguments: argparse.Namespace) -> None:
    if arguments.port is not None and not 0 < arguments.port < 65536:
        fail("--port must be from 1 to 65535")
    from streamlit.web import cli

    # As flags, these win over any Streamlit configuration in the user's folders.
    address = "0.0.0.0" if arguments.classroom else "127.0.0.1"
    flags = [f"--server.address={address}", "--browser.gatherUsageStats=false"]
    if arguments.port:
        flags.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        flags.append("--server.headless=true")
    cli.main(["run", str(catalog.APP_ROOT / "app.py"), *flags], prog_name="streamlit")


def settings_from(arguments: argparse.Namespace) -> "BaseSettings":
    if arguments.slug not in catalog.slugs():
        fail(f"no lesson is called {arguments.slug!r}; choose from {', '.join(catalog.slugs())}")
    model = catalog.module(arguments.slug, "experiment").Settings
    texts = {}
    for assignment in arguments.set:
        name, equals, value = assignment.partition("=")
        if not equals:
            fail(f"--set takes NAME=VALUE, not {assignment!r}")
        if name not in model.model_fields:
            fail(f"no setting is called {name!r}; choose from {', '.join(model.model_fields)}")
        texts[name] = value
    settings, refused = model.from_text(texts)
    for name in refused:
        fail(f"{name} must be {model.control(name).allowed()}, not {texts[name]!r}")
    return settings


def run_lesson(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    from threadpoolctl import threadpool_limits

    from overfitlab import content
    from overfitlab.result import table_text

    with threadpool_limits(1):  # As on the server; small fits are slower on more threads.
        result = catalog.module(arguments.slug, "experiment").run(settings)
    words = content.words(arguments.slug, settings.step)
    if not arguments.json:
        print(table_text(result.table, words.digits))
        return
    table = json.loads(result.table.to_json(orient="split", index=False))
    answer_key = {
        "lesson": arguments.slug,
        "settings": settings.model_dump(),
        "finding": result.finding,
        "answer": words.prediction.options[result.answer],
        "columns": table["columns"],
        "rows": table["data"],
    }
    print(json.dumps(answer_key))


def export_lesson(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    from overfitlab import export

    write = export.notebook if arguments.notebook else export.script
    # Python and Jupyter read UTF-8, whatever the console's own encoding is.
    sys.stdout.buffer.write(write(arguments.slug, settings).encode())


def check_table(arguments: argparse.Namespace) -> None:
    from overfitlab.tables.command import check
    from overfitlab.tables.model import TableError

    try:
        print(check(arguments))
    except TableError as error:
        fail(f"{error} Say which with --{error.option}." if error.option else str(error))


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a name that the console lacks
    arguments = parser().parse_args(argv)
    with suppress(BrokenPipeError):  # as when piped into `head`
        arguments.command(arguments)
