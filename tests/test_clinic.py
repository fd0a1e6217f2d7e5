from collections import Counter

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from overfitlab import catalog
from overfitlab.clinic import charts
from overfitlab.clinic.curves import admit, curve_case, verdict
from overfitlab.clinic.leaks import NO_FAULT, leak_case
from overfitlab.clinic.words import Either, words
from tests.support import open_page, press

SEEDS = range(200)


def commonest_share(answers):
    return Counter(answers).most_common(1)[0][1] / len(SEEDS)


def test_curve_answers_agree_with_the_outcome_and_none_can_be_guessed():
    cases = [curve_case(seed) for seed in SEEDS]
    for case in cases:
        gains = {name: score - case.truths["nothing"] for name, score in case.truths.items()}
        if case.cure == "nothing":
            assert max(gains.values()) < 0.01
        else:
            assert gains[case.cure] == max(gains.values()) >= 0.03
        expected = {"nothing": "about_right", "complex": "underfit"}.get(case.cure, "overfit")
        assert case.problem == expected
        assert case.cure in words().charts[case.chart].signs
        assert charts.symptoms(case).pack()
        if (case.chart, case.cure) == ("learning", "complex"):
            assert case.curves.training.iloc[-1] < case.ceiling
        if (case.chart, case.cure) == ("loss", "complex"):
            assert (case.curves[["training", "validation"]].diff().iloc[-1] > 0).all()
        if case.cure == "simpler":
            assert case.curves.validation[: case.now].max() > case.curves.validation[case.now]
    assert commonest_share(case.problem for case in cases) <= 0.4
    assert commonest_share(case.cure for case in cases) <= 0.4
    assert {case.chart for case in cases} == {"fitting", "learning", "loss"}


def test_a_tree_case_scores_what_plain_scikit_learn_scores():
    case = next(case for case in map(curve_case, SEEDS) if case.chart == "fitting")
    patient = admit(case.chart, case.cure, case.facts["draw"])
    tree = DecisionTreeClassifier(max_leaf_nodes=case.facts["size"], random_state=0)
    for remedy, rows in (("nothing", patient.rows), ("rows", 2 * patient.rows)):
        tree.fit(*patient.pool.part(slice(rows)))
        assert tree.score(*patient.fresh) == pytest.approx(case.truths[remedy])


def test_a_close_call_is_no_case():
    assert verdict({"simpler": 0.80, "complex": 0.7, "rows": 0.795, "nothing": 0.74}, 1.0) is None
    assert verdict({"simpler": 0.76, "complex": 0.7, "rows": 0.74, "nothing": 0.74}, 1.0) is None


def test_leak_answers_agree_with_deployment_and_none_can_be_guessed():
    cases = [leak_case(seed) for seed in SEEDS]
    for case in cases:
        drop = case.told.claimed - case.told.deployed
        assert (case.faults != [NO_FAULT]) == case.leaky
        assert drop >= 0.08 if case.leaky else abs(drop) <= 0.03
        assert abs(case.sound.claimed - case.sound.deployed) <= 0.03
    assert commonest_share(fault for case in cases for fault in case.faults) <= 0.4
    assert len({case.story.title for case in cases}) >= 10
    # Nor does the claimed score: the best threshold on it is little better than always "leaky".
    claimed, leaky = np.array([(case.told.claimed, case.leaky) for case in cases]).T
    right = [((claimed > cut) == leaky).mean() for cut in claimed]
    assert max(max(right), 1 - min(right)) < 0.8


@pytest.mark.parametrize("story", words().stories, ids=lambda story: story.title)
def test_a_story_points_at_the_part_that_differs(story):
    leaky, sound = story.parts(True), story.parts(False)
    assert set(story.fault) <= set(leaky)
    assert leaky[story.fault[0]] != sound[story.fault[0]]
    assert any(isinstance(part, Either) for part in [*story.columns.values(), *story.steps])
    assert story.lesson in catalog.slugs()


def test_the_page_marks_an_answer_and_holds_it():
    case = curve_case(3)
    app = open_page("clinic", seed="3")
    app.pills(key="problem 3").set_value(case.problem).run()
    assert not (app.success or app.warning)
    wrong = next(remedy for remedy in case.truths if remedy != case.cure)
    app.pills(key="remedy 3").set_value(wrong).run()
    assert charts.score_text(case, case.truths[wrong]) in app.warning[0].value
    app.pills(key="remedy 3").set_value(case.cure).run()
    assert not app.success
    assert not press(app, "Next case").warning

    app = open_page("clinic", seed="8", exercise="leak")
    app.pills(key="fault 8").set_value(leak_case(8).faults[0]).run()
    assert "Right" in app.success[0].value
