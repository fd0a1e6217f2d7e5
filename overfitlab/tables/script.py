"""A script that reproduces a study from the learner's own file, with none of our packages."""

from pathlib import Path

from overfitlab import export, inlining
from overfitlab.tables.answers import Answers
from overfitlab.tables.model import Options
from overfitlab.tables.problem import pose
from overfitlab.tables.reading import read_table
from overfitlab.tables.study import Study


def reproduce(path: str, options: Options, answers: Answers, open_test: bool) -> None:
    """Read the file, run every sweep, and print the numbers that the report shows."""
    study = Study(pose(read_table(Path(path).read_bytes(), options), answers))
    for name, table in study.tables().items():
        print(f"{name}\n{table.to_string(index=False, float_format='{:z.4f}'.format)}\n")
    test = {f"test_{name}": score for name, score in study.test.items()} if open_test else {}
    for name, score in (study.scores() | test).items():
        print(f"{name} {score:z.4f}")


def script(file_name: str, options: Options, answers: Answers, open_test: bool) -> str:
    source = inlining.gather(__name__, "reproduce")
    title = (
        "Overfit Lab: reproduces a report on your table. Keep this script beside that file.\n\n"
        "Read it from the bottom: your answers, then the study, then how the file is read.\n"
        f"Written with {export.versions('chardet', 'python-calamine')}."
    )
    # repr() turns any name or cell into a string literal, so none of it can become code.
    call = (
        f"reproduce(\n    {file_name!r},\n    {options!r},\n    "
        f"{answers!r},\n    {open_test=},\n)\n"
    )
    return "\n\n\n".join(
        [f'"""{title}\n"""\n\n{source.import_lines()}', *source.definitions.values(), call]
    )
