"""The leakage lesson's words against its numbers, and its tables against theory."""

import numpy as np
import pytest

from lessons.leakage import pictures
from lessons.leakage.excerpts import excerpt
from lessons.leakage.experiment import Settings, inflated
from overfitlab import export
from overfitlab.science import leaks
from overfitlab.science.groups import patient_visits
from tests.support import open_page, result_of

LEAKS = [opening.leak for opening in Settings.openings()]
BANDS = {"tiny": (-1, 0.01), "small": (0.01, 0.1), "large": (0.1, 0.25), "huge": (0.25, 1)}
CLAIMS = {"chance": (0, 0.55), "better": (0.55, 0.8), "high": (0.8, 1)}


def results(leak, **changes):
    return [result_of("leakage", Settings(leak=leak, seed=seed, **changes)) for seed in range(3)]


@pytest.mark.parametrize("leak", LEAKS)
def test_words_match_the_numbers(leak):
    for result in results(leak):
        last = result.table.iloc[-1]
        lift = last.claimed - last.honest
        for column in ("claimed", "honest", "truth"):
            assert result.facts[column] == result.settings.score_text(last[column])
        if leak == "scaling":
            assert result.finding == "negligible"
            assert abs(lift) < 0.01
        else:
            assert result.finding == "inflated"
            assert min(lift, last.claimed - last.truth) > 0.05
        if leak == "selection":
            assert CLAIMS[result.answer][0] <= last.claimed < CLAIMS[result.answer][1]
        elif leak == "hindsight":
            assert result.answer == "none"
            for split in ("grouped", "forward"):
                assert float(result.facts[split].rstrip("%")) / 100 > last.honest + 0.05
        else:
            assert BANDS[result.answer][0] <= lift < BANDS[result.answer][1]


@pytest.mark.parametrize("leak", ["selection", "oversampling", "hindsight"])
def test_with_nothing_to_leak_the_pipelines_agree(leak):
    for result in results(leak):
        assert result.table.claimed[0] == pytest.approx(result.table.honest[0])


@pytest.mark.parametrize("leak", ["selection", "encoding"])
def test_coin_flips_cannot_be_predicted(leak):
    for result in results(leak):
        assert np.abs(result.table.truth - 0.5).max() < 0.03


def test_a_lead_must_be_both_large_and_steady():
    steady, wild = np.full(5, 0.5), np.array([0.2, 0.8, 0.5, 0.3, 0.7])
    assert inflated(steady + 0.1, steady)
    assert not inflated(steady + 0.04, steady)
    assert not inflated(steady + 0.1, wild)


@pytest.mark.parametrize("leak", ["patients", "oversampling"])
def test_only_the_wrong_pipeline_has_twins_across_the_split(leak):
    for trial in results(leak)[0].trials:
        train, holdout = trial.view["wrong"]
        assert np.isin(holdout, train).mean() == pytest.approx(1 - 0.2 ** (trial.size - 1), abs=0.2)
        assert not np.intersect1d(*trial.view["right"]).size
        assert 2 not in pictures.twin_marks(*trial.view["right"])[:, 2]


def test_visits_share_a_diagnosis_and_vary_by_the_stated_noise():
    table, patient = patient_visits(500, 4, seed=1, visit_noise=0.7)
    assert np.array_equal(table.target, table.target[::4][patient])
    assert table.data.reshape(500, 4, 12).var(axis=1, ddof=1).mean() == pytest.approx(0.49, 0.05)


def test_only_past_leavers_have_done_the_survey():
    old, new = leaks.churn_problem(0.6, seed=1)
    assert old.data[old.target == 1, -1].mean() == pytest.approx(0.6, abs=0.08)
    assert not old.data[old.target == 0, -1].any()
    assert not new.data[:, -1].any()


@pytest.mark.parametrize("leak", LEAKS)
def test_the_page_shows_lines_of_the_exported_script(leak):
    wrong, right = (block.value for block in open_page("leakage", leak=leak).code)
    assert (wrong, right) == (excerpt(leak, "Wrong"), excerpt(leak, "Right"))
    assert "claimed" in wrong and "honest" not in wrong
    assert "honest" in right and "claimed" not in right
    script = export.script("leakage", Settings(leak=leak))
    assert all(line in script for line in (wrong + "\n" + right).splitlines())
