import pytest

from overfitlab import simulation
from overfitlab.ui.course import page_file
from tests.support import open_page, press, prose


def settings_of(app):
    return app.session_state["visit fitting-graph"].settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rows", "many"),
        ("rows", "999999999"),
        ("noise", "nan"),
        ("noise", ""),
        ("data", "![x](http://127.0.0.1/x)"),
        ("at", "left"),
        ("at", "1e9"),
    ],
)
def test_a_bad_value_falls_back_alone_and_says_so(name, value):
    app = open_page("fitting-graph", seed="5", **{name: value})
    assert settings_of(app).model_dump(exclude_defaults=True) == {"seed": 5}
    assert f"`{name}` must be" in app.warning[0].value
    assert "127.0.0.1" not in app.warning[0].value


def test_parameters_that_are_not_ours_are_ignored():
    assert not open_page("fitting-graph", utm_source="mail").warning


def test_new_sample_steps_to_the_next_seed_and_wraps():
    app = open_page("fitting-graph", seed="9999", rows="200")
    assert settings_of(press(app, "New sample")).seed == 0
    assert settings_of(press(app, "New sample")).model_dump(exclude_defaults=True) == {
        "seed": 1,
        "rows": 200,
    }
    assert settings_of(press(app, "Reset")).model_dump(exclude_defaults=True) == {}


def test_settings_survive_a_trip_to_another_page():
    app = open_page("fitting-graph", rows="200")
    app.query_params.clear()
    app.switch_page(page_file("home")).run()
    app.switch_page(page_file("fitting-graph")).run()
    assert "200" in prose(app)
    assert settings_of(app).rows == 200


def test_a_failed_run_shows_a_message_and_a_way_out(monkeypatch):
    real = simulation.compute
    monkeypatch.setattr(simulation, "compute", lambda *a: 1 / 0 if a[1].seed == 4321 else real(*a))
    app = open_page("fitting-graph", seed="4321")
    assert not app.exception
    assert "could not be run" in app.error[0].value
    assert not press(app, "Reset").error
