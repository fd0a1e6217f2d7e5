import ast
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from overfitlab.cli import main
from overfitlab.science.linear import penalised_logistic
from overfitlab.tables import charts, verdict
from overfitlab.tables.model import Options
from overfitlab.tables.problem import pose
from overfitlab.tables.reading import read_table
from overfitlab.tables.roles import find_roles
from overfitlab.tables.sample import sample_table
from overfitlab.tables.splitting import Structure, folds, sample_rows, seal
from overfitlab.tables.study import Study
from overfitlab.tables.suggest import suggest


def noise(rows, seed=0, columns="abc"):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.normal(size=(rows, len(columns))).round(4), columns=list(columns)), rng


def suggested(frame, target="y"):
    content = frame if isinstance(frame, bytes) else frame.to_csv(index=False).encode()
    table = read_table(content, Options())
    roles = find_roles(table)
    answers, findings = suggest(table, roles, target)
    return table, answers, {(f.kind, *f.columns) for f in roles.findings + findings}


def studied(frame, target="y", **changes):
    table, answers, _ = suggested(frame, target)
    return Study(pose(table, replace(answers, **changes)))


@given(st.integers(0, 999), st.booleans(), st.booleans())
def test_no_split_lets_a_group_or_the_future_into_training(seed, grouped, timed):
    rng = np.random.default_rng(seed)
    strata, units, moments = rng.integers(0, [[3], [60], [40]], (3, 900))
    whole = Structure(strata, units if grouped else None, moments if timed else None)
    rows = sample_rows(whole, 600, rng)
    assert len(rows) <= 600
    if grouped:
        assert set(rows) == set(np.flatnonzero(np.isin(units, units[rows])))
    sample = whole.part(rows)
    for train, held in [seal(sample, rng), *folds(sample, rng)]:
        assert not set(train) & set(held)
        assert not (grouped and set(sample.units[train]) & set(sample.units[held]))
        assert not timed or sample.moments[train].max() < sample.moments[held].min()


def test_the_sweep_is_what_a_plain_pipeline_scores_on_the_same_folds():
    frame, rng = noise(500)
    frame["y"] = (frame.a + rng.normal(size=500) > 0).astype(int)
    study = studied(frame)
    sweep, splits = study.sweep("l2"), [fold.split for fold in study.folds]
    model = make_pipeline(StandardScaler(), penalised_logistic("L2", sweep.values[5]))
    scores = cross_val_score(model, frame[list("abc")], frame.y, cv=splits, scoring="roc_auc")
    assert sweep.validation[5] == pytest.approx(
        np.average(scores, weights=[len(h) for _, h in splits])
    )


def test_the_test_rows_have_no_say_until_they_are_opened():
    frame, rng = noise(200)
    frame["y"] = (frame.a + rng.normal(size=200) > 0).astype(int)
    first = studied(frame)
    frame.loc[first.problem.test, ["a", "b"]] *= -50
    second = studied(frame)
    assert first.scores() == second.scores()
    assert first.test["score"] > 0.6 > second.test["score"]


@pytest.mark.parametrize("seed", range(3))
def test_coin_flips_are_no_better_than_guessing_however_many_columns(seed):
    frame, rng = noise(100, seed, [f"x{n}" for n in range(250 if seed == 0 else 10)])
    frame["y"] = rng.integers(0, 2, 100)
    assert verdict.judge(studied(frame)).kind == "no_skill"


def test_a_plain_line_is_not_overfitting():
    frame, rng = noise(400)
    frame["y"] = frame.a + frame.b + rng.normal(size=400)
    assert verdict.judge(studied(frame)).kind == "no_overfitting"


def test_the_sample_table_is_flattered_by_shuffling():
    _, answers, found = suggested(sample_table(), "diagnosis")
    assert {("id", "visit_id"), ("group", "patient_id"), ("sentinel", "pulse")} <= found
    assert (answers.group, answers.left_out) == ("patient_id", ("visit_id",))
    judged = verdict.judge(studied(sample_table(), "diagnosis"))
    assert (judged.kind, judged.lesson) == ("flattered", "splits")


def test_parts_of_the_target_and_the_date_are_noticed():
    frame, rng = noise(120)
    frame["day"] = pd.date_range("2024-01-01", periods=120)
    frame["y"] = (frame.a + frame.b).mask(rng.random(120) < 0.05)
    _, answers, found = suggested(frame)
    assert {("leak", "a", "b"), ("time", "day"), ("missing_target", "y")} <= found
    assert (answers.time, answers.left_out) == ("day", ("a", "b"))


def test_tiny_classes_and_sorted_rows_give_advice_and_finite_scores():
    frame = load_iris(as_frame=True).frame.rename(columns={"target": "y"})
    frame.loc[148:, "y"] = [3, 4]
    assert {("small_classes", "y"), ("sorted", "y")} <= suggested(frame)[2]
    study = studied(frame)
    assert np.isfinite([*study.scores().values(), *study.test.values()]).all()
    assert study.scores()["honest"] > 0.85
    assert all(charts.stage(study, section).pack() for section in charts.SECTIONS)


def test_the_script_reproduces_the_report_and_names_stay_text(tmp_path, capsys):
    frame, rng = noise(90)
    nasty = ['"""\nraise SystemExit #', "<script>alert(1)</script>", "{0} **$x$**"]
    frame["y"] = frame.a + rng.normal(size=90)
    frame.columns = ["a", *nasty]
    frame.to_csv(file := tmp_path / "it's.csv", index=False)
    outputs = ["--report", str(tmp_path / "r.html"), "--script", str(tmp_path / "s.py")]
    main(
        [
            "check",
            str(file),
            "--target",
            "4",
            "--leave-out",
            "2",
            "--leave-out",
            "3",
            "--json",
            *outputs,
        ]
    )
    found = json.loads(capsys.readouterr().out)
    assert list(found) == [
        "rows",
        "columns",
        "findings",
        "target",
        "task",
        "split",
        "scores",
        "verdict",
    ]

    report = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert found["verdict"]["title"] in report
    assert nasty[1] not in report and "&lt;script&gt;alert(1)" in report
    assert "<script src" not in report and "<link" not in report[:2000]

    modules = [
        getattr(node, "module", "") for node in ast.parse((tmp_path / "s.py").read_bytes()).body
    ]
    assert not any(module.startswith(("overfitlab", "streamlit")) for module in modules)
    printed = subprocess.check_output(
        [sys.executable, "-W", "error", "s.py"], cwd=tmp_path, text=True
    )
    for name in ("baseline", "honest", "careless", "lowest_seed"):
        assert f"\n{name} {found['scores'][name]:z.4f}\n" in printed
    assert f"test_score {found['scores']['test']:z.4f}" in printed


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (None, [], "Cannot open"),
        ("d,n\n01/02/2024,1\n03/04/2024,2", [], "--dates"),
        ("a,b\n1,2\n3,4", ["--target", "c"], "No column is called"),
        ("a,b\n1,2\n3,4", ["--target", "B"], "at least 30"),
        ("a,b\n1,2\n3,2", ["--target", "b"], "nothing to predict"),
    ],
)
def test_bad_input_exits_2_with_one_line(text, flags, cause, tmp_path, capsys):
    if text:
        (tmp_path / "t.csv").write_text(text)
    with pytest.raises(SystemExit, match="2"):
        main(["check", str(tmp_path / "t.csv"), *flags])
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
