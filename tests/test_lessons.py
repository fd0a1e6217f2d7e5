"""What every lesson must satisfy. A new lesson is found and tested without being listed here."""

import json
import re

import numpy as np
import pytest

from overfitlab import catalog, content, export, simulation
from overfitlab.drawing.encoding import unpack
from overfitlab.result import table_text
from tests.support import cases, elsewhere, ends, open_page, press, prose, result_of

NOT_A_NUMBER = re.compile(r"\b(nan|inf|NaN|None)\b")


@pytest.mark.parametrize(
    ("slug", "settings"), cases(lambda opening: [opening, *elsewhere(opening)])
)
def test_run_equals_the_exported_recipe(slug, settings, capsys):
    script = export.script(slug, settings)
    assert not re.search(
        r"import.*(overfitlab|lessons|streamlit)|from (overfitlab|lessons)", script
    )
    exec(compile(script, "script.py", "exec"), {"__name__": "__main__"})
    expected = table_text(
        result_of(slug, settings).table, content.words(slug, settings.step).digits
    )
    assert capsys.readouterr().out == expected + "\n"


def frame_counts(node):
    if isinstance(node, dict) and "frames" in node:
        yield len(node["frames"])
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from frame_counts(child)


def check_stage(packed):
    stage = unpack(packed)
    slider = stage["slider"]
    if slider:
        assert len(set(slider["values"])) == len(slider["values"]) == len(slider["texts"])
        assert 0 <= slider["start"] < len(slider["values"])
    assert set(frame_counts(stage)) == ({len(slider["values"])} if slider else set())
    assert not NOT_A_NUMBER.search(json.dumps(stage))
    for panel in (panel for row in stage["rows"] for panel in row):
        for axis in ("xaxis", "yaxis"):
            low, high = panel["layout"][axis]["range"]
            assert low != high


@pytest.mark.parametrize(("slug", "settings"), cases(ends))
def test_page_is_sound_at_the_ends_of_its_settings(slug, settings):
    app = open_page(slug, predict="off", **settings.as_text())
    assert not (app.exception or app.error or app.warning)
    assert "What happened" in prose(app)
    assert not NOT_A_NUMBER.search(prose(app))
    run = simulation.simulate(slug, settings)
    assert np.isfinite(run.result.table.select_dtypes("number").to_numpy()).all()
    for stage in (run.stage, *run.asides.values()):
        check_stage(stage)


@pytest.mark.parametrize(("slug", "settings"), cases())
def test_headline_effect_appears_on_nine_seeds_of_ten(slug, settings):
    headline = catalog.module(slug, "experiment").HEADLINE
    findings = [result_of(slug, settings.changed(seed=seed)).finding for seed in range(10)]
    assert findings[0] in headline
    assert sum(finding in headline for finding in findings) >= 9, findings


@pytest.mark.parametrize(("slug", "settings"), cases())
def test_every_finding_can_be_worded(slug, settings):
    """Including the rare ones that no other test's seeds reach."""
    run = simulation.simulate(slug, settings)
    findings = content.words(slug, settings.step).findings
    assert len(findings) >= 2, "what does the page say when the effect does not appear?"
    for finding in findings.values():
        assert run.fill(finding.title + finding.text)


@pytest.mark.parametrize(("slug", "settings"), cases())
def test_prediction_hides_the_answer_then_each_try_works(slug, settings):
    words = content.words(slug, settings.step)
    stage = unpack(simulation.simulate(slug, settings).stage)
    assert '"secret": true' in json.dumps(stage)
    app = open_page(slug, **settings.as_text())
    assert "What happened" not in prose(app)
    press(app, next(iter(words.prediction.options.values())))
    assert "You said" in prose(app)
    assert 2 <= len(words.tries) <= 3
    for prompt in words.tries:
        app.pills(key="tries").set_value(prompt.label).run()
        assert not (app.exception or app.error or app.warning)
        assert app.info[0].value == prompt.hint


@pytest.mark.parametrize("slug", catalog.slugs())
def test_questions_cannot_be_guessed_from_their_form(slug):
    questions = content.words(slug).questions
    assert len({question.id for question in questions}) == len(questions) >= 3
    places, longest = set(), 0
    for question in questions:
        (right,) = [option for option in question.options if option.correct]
        assert len({option.feedback for option in question.options}) == len(question.options) >= 3
        places.add(question.options.index(right))
        longest += right is max(question.options, key=lambda option: len(option.text))
    assert len(places) > 1
    assert longest <= len(questions) / 2
