from itertools import product

import numpy as np
import pytest

from lessons.splits.experiment import Settings, compare
from overfitlab import simulation
from overfitlab.content import words
from overfitlab.science.structured import SPLITTERS, deal, structured_table
from tests.support import result_of
from tests.test_lessons import NOT_A_NUMBER, check_stage

TABLES = list(Settings.control("data").choices)


@pytest.mark.parametrize(("data", "splitter"), list(product(TABLES, SPLITTERS)))
@pytest.mark.parametrize(("folds", "seed"), [(3, 1), (8, 2)])
def test_every_pairing_is_worded_truly(data, splitter, folds, seed):
    settings = Settings(data=data, splitter=splitter, folds=folds, seed=seed)
    run, text = simulation.compute("splits", settings), words("splits")
    result, table = run.result, run.result.table
    finding = text.findings[result.finding]
    prose = [text.setting, finding.title, finding.text, *(text.notes[n] for n in result.notes)]
    assert not NOT_A_NUMBER.search(run.fill(" ".join(prose)))
    assert np.isfinite(table.validation).all()
    check_stage(run.stage)

    means = table.groupby("splitter").validation.mean()
    other = table.truth[0] if "truth" in table else means[result.facts["yardstick"].split()[0]]
    lead = (means[splitter] - other) * (-1 if settings.metric == "RMSE" else 1)
    assert result.answer in ("unclear", "better" if lead > 0 else "worse")
    assert not (splitter == "group" and "shared_group" in result.notes)
    assert not (splitter == "forward" and "later_rows" in result.notes)
    assert not (splitter == "stratified" and {"unseen_class", "absent_class"} & set(result.notes))


@pytest.mark.parametrize("data", ["patients", "gapminder"])
def test_splitters_keep_their_promises(data):
    problem = structured_table(data, 3)
    for train, held in deal(problem, "group", 5, 3):
        assert not set(problem.group[train]) & set(problem.group[held])
    for train, held in deal(problem, "forward", 5, 3):
        assert problem.time[train].max() < problem.time[held].min()
    counts = [np.bincount(problem.classes[held]) for _, held in deal(problem, "stratified", 5, 3)]
    assert np.ptp(counts, axis=0).max() <= 1


def test_real_tables_show_the_known_effects():
    iris = result_of("splits", Settings(data="iris", splitter="plain", folds=3))
    assert iris.scores["plain"].max() == 0
    assert iris.scores["stratified"].mean() > 0.93
    assert iris.facts["unseen_rounds"] == 3
    assert result_of("splits", Settings(data="gapminder")).finding == "real_better"
    stocks = result_of("splits", Settings(data="stocks")).scores
    assert stocks["shuffled"].mean() < stocks["forward"].mean() / 2


def test_forward_folds_are_nearer_the_future_on_average():
    results = [result_of("splits", Settings(seed=seed)) for seed in range(10)]
    forward, shuffled = (
        np.mean([abs(r.scores[name].mean() - r.table.truth[0]) for r in results])
        for name in ("forward", "shuffled")
    )
    assert forward < shuffled / 2


def test_a_difference_must_beat_both_the_margin_and_luck():
    truth = np.array([0.7])
    assert compare(np.array([0.73, 0.73, 0.73]), truth, "accuracy") == "unclear"
    assert compare(np.array([0.5, 1.0, 1.0]), truth, "accuracy") == "unclear"
    assert compare(np.array([0.9, 0.91, 0.92]), truth, "accuracy") == "better"
    assert compare(np.array([0.9, 0.91, 0.92]), truth, "RMSE") == "worse"
