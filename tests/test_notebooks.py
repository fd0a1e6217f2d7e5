import nbformat
import pytest
from nbclient import NotebookClient

from overfitlab import catalog, content, export
from overfitlab.cli import main
from overfitlab.result import table_text
from tests.support import elsewhere, result_of


@pytest.mark.parametrize("slug", catalog.slugs())
def test_notebook_runs_prints_the_table_and_draws_the_chart(slug, tmp_path):
    """A lesson's steps share one kernel, which is emptied between them."""
    model = catalog.module(slug, "experiment").Settings
    steps = [elsewhere(opening)[0] for opening in model.openings()]
    joined = nbformat.v4.new_notebook()
    for settings in steps:
        notebook = nbformat.reads(export.notebook(slug, settings), 4)
        nbformat.validate(notebook)
        sources = ["%reset -f", *(c.source for c in notebook.cells if c.cell_type == "code")]
        joined.cells += map(nbformat.v4.new_code_cell, sources)
    NotebookClient(joined, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in joined.cells for output in cell.outputs]
    printed = "".join(output.text for output in outputs if output.output_type == "stream")
    digits = [content.words(slug, settings.step).digits for settings in steps]
    tables = [result_of(slug, settings).table for settings in steps]
    assert printed == "".join(table_text(*pair) + "\n" for pair in zip(tables, digits, strict=True))
    charts = [
        o.data["application/vnd.plotly.v1+json"]
        for o in outputs
        if "data" in o and "application/vnd.plotly.v1+json" in o.data
    ]
    assert len(charts) == len(steps)
    assert all(chart["data"] for chart in charts)


@pytest.mark.parametrize(
    ("flags", "write"), [([], export.script), (["--notebook"], export.notebook)]
)
def test_the_command_writes_what_the_page_downloads(flags, write, capsysbinary):
    main(["export", "fitting-graph", "--set", "seed=3", *flags])
    settings = catalog.module("fitting-graph", "experiment").Settings(seed=3)
    assert capsysbinary.readouterr().out.decode() == write("fitting-graph", settings)
