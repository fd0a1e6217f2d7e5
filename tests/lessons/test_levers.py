import pytest

from lessons.levers.experiment import Settings
from lessons.levers.problem import LEVERS, lever_problem
from tests.support import open_page, press, prose, result_of


@pytest.mark.parametrize(
    "changes", [{}, {"seed": 1}, {"times": 2}, {"noise": 0.0}, {"noise": 0.4}], ids=str
)
def test_the_words_are_true_of_the_numbers(changes):
    result = result_of("levers", Settings(**changes))
    last = result.table.groupby("lever").last()
    unfixed, fixes = last.validation["No fix"], last.drop("No fix").sort_values("validation")
    first, second = fixes.validation.iloc[:2]
    assert LEVERS[result.answer] == fixes.index[0] == result.facts["first_lever"]
    leads = min(unfixed, second) - first > 0.01
    holds = {
        "data_wins": leads and fixes.index[0] == "More data",
        "other_wins": leads and fixes.index[0] != "More data",
        "close": unfixed - first > 0.01 and second - first < 0.04,
        "no_difference": unfixed - first < 0.04,
    }
    assert holds[result.finding]
    for name, loss in fixes.validation.items():
        named = name.lower() in result.facts["helpers"]
        assert unfixed - loss > 0.01 if named else unfixed - loss < 0.05
    gaps = fixes.training_accuracy - fixes.validation_accuracy
    assert gaps[result.facts["tightest_lever"]] == gaps.min()


@pytest.mark.parametrize("lever", ["no_fix", "more_data", "shallow", "slow"])
def test_cost_bounds_the_rows_that_the_trees_really_sorted(lever):
    problem = lever_problem(**Settings().model_dump())
    model = problem.model(lever, 10).fit(*problem.train(lever))
    trees = [tree.tree_ for tree in model.estimators_.ravel()]
    sorted_rows = sum(tree.n_node_samples[tree.children_left >= 0].sum() for tree in trees)
    assert 0.8 * problem.cost(lever, 10) < sorted_rows <= problem.cost(lever, 10)


def test_the_learners_order_appears_beside_the_measured_one():
    app = open_page("levers")

    def opened():
        app.session_state["ranking"] = True
        return app

    opened().run().button(key="rank shallow").click()
    next(button for button in opened().run().button if button.label == "Start again").click()
    for lever in ("slow", "penalty"):
        opened().run().button(key=f"rank {lever}").click()
    opened().run()
    assert "Your order" not in prose(app)
    press(app, "Slow down")
    assert "| 1 | Slow down | More data |" in prose(app)
    assert "| 2 | Penalty |" in prose(app)
