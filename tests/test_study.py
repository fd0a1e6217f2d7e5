import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import CORE
from overfitlab import catalog
from overfitlab.study import checks, glossary
from overfitlab.study.record import DamagedError, Record
from overfitlab.ui.course import page_file
from tests.support import open_page, press, prose

SAVED = (Path(__file__).parent / "fixtures/progress-v1.json").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens_whole(encoding):
    record = Record.from_text(SAVED.replace("\n", "\r\n").encode(encoding))
    assert json.loads(record.to_text()) == json.loads(SAVED)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVED[:80], "cut short"),
        (b"\x89PNG\xff\xfe", "not a progress file"),
        ("[" * 100_000, "damaged"),
        ("[1, 2]", "not an Overfit Lab"),
        (SAVED.replace('"version": 1', '"version": 2'), "newer"),
        (SAVED.replace("77", '"many"'), "entries"),
        (" " * 300_000, "over 200 kB"),
    ],
    ids=range(7),
)
def test_a_damaged_file_names_its_cause(text, cause):
    with pytest.raises(DamagedError, match=cause):
        Record.from_text(text)


@given(*[st.dictionaries(st.sampled_from("abcd"), st.integers(0, 2))] * 3)
def test_two_tabs_lose_nothing_of_each_other(base, ours, theirs):
    stored, tab = Record(answers=base | theirs), Record(answers=base | ours)
    changed = {key: value for key, value in ours.items() if base.get(key) != value}
    assert stored.with_changes(Record(answers=base), tab).answers == base | theirs | changed


def test_loading_adds_a_damaged_file_erases_nothing_and_reset_empties():
    app = open_page("fitting-graph")
    app.radio(key="fitting-graph/transfer").set_value(0).run()
    app.switch_page(page_file("home")).run()
    app.file_uploader[0].upload("progress.json", SAVED.encode()).run()
    loaded = app.session_state["progress"].record.model_copy(deep=True)
    assert {"fitting-graph/transfer", "fitting-graph/choose"} <= set(loaded.answers)

    app.file_uploader[0].upload("progress.json", SAVED[:50].encode()).run()
    assert "Nothing was erased" in app.error[0].value
    assert app.session_state["progress"].record == loaded

    app.switch_page(page_file("fitting-graph")).run()
    assert not app.exception  # The file holds an option that the question lacks.
    app.radio(key="fitting-graph/ceiling").set_value(2).run()
    assert "Lesson finished" in prose(app)
    app.switch_page(page_file("home")).run()
    assert press(app, "Yes, erase them").session_state["progress"].record == Record()


def test_the_checks_suggest_a_start_and_show_what_changed():
    start, end = checks.questions("start"), checks.questions("end")
    assert [q.id for q in start] == [q.id for q in end] == CORE
    assert not {q.ask for q in start} & {q.ask for q in end}

    def hand_in(app, check, questions):
        for question in questions:
            (right,) = [n for n, option in enumerate(question.options) if option.correct]
            app.radio(key=f"{check}/{question.id}").set_value(right)
        return [link.proto.label for link in press(app, "Hand it in").get("page_link")]

    app = open_page("start-check")
    assert hand_in(app, "start", start[:2])[0] == "Begin here: Would more data help?"
    links = hand_in(app.switch_page(page_file("end-check")).run(), "end", end[1:])
    assert [label for label in links if "Revisit" in label] == [
        "Revisit: How big should the tree be?"
    ]
    assert app.header[0].value == "6 of 7 right; at the start, 2"


def test_each_term_is_defined_once_and_each_entry_has_its_lesson():
    titles = [entry.title.casefold() for entry in glossary.terms()]
    assert [title for title in titles if titles.count(title) > 1] == []
    extras = glossary.extras()
    assert {entry.lesson for entry in extras.questions + extras.checklist} <= set(catalog.slugs())


def test_search_forgives_spelling_and_keeps_the_query_as_text():
    assert glossary.search(glossary.terms(), "CROSS validation")[0].title == "Cross-validation"
    assert glossary.search(glossary.terms(), "generalization")[0].title == "Generalisation"
    app = open_page("glossary")
    app.text_input[0].set_value("(**[x").run()
    assert "Nothing matches" in app.info[0].value
