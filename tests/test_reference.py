import pytest

from benchmarks.reference import Table, tables

QUICK = {name: table for name, table in tables().items() if table.quick}


@pytest.mark.parametrize("name", QUICK)
def test_published_table_is_reproduced(name):
    table = QUICK[name]
    assert table.mismatches(table.compute(0)) == []
    assert table.compute(1) != table.compute(0)


def test_a_wrong_figure_is_reported():
    table = Table(["name", "score"], [["a", 0.5]], {"score": 0.01}, lambda seed: [])
    assert table.mismatches([["a", 0.51]]) == []
    assert len(table.mismatches([["b", 0.52]])) == 2
    assert table.mismatches([["a", float("nan")]])
