"""Settings worth trying for any lesson, and a way to open its page without a browser."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from overfitlab import catalog
from overfitlab.ui.course import page_file


def require(program, name):
    """Skip without this program, except where REQUIRE_TOOLS says that it must be there."""
    if program is None:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(
            f"{name} is not installed"
        )


def run_async(coroutine):
    """On a thread of its own: after a browser test, Playwright has a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


@cache
def result_of(slug, settings):
    """A lesson's full result, computed once for all the tests in this process."""
    return catalog.module(slug, "experiment").run(settings)


def free_settings(settings):
    names = type(settings).model_fields
    return [n for n in names if settings.applies(n) and n not in (settings.STEPS, "full_size")]


def extremes(settings, name):
    control = settings.control(name)
    return list(control.bounds or control.choices or (False, True))


def ends(opening):
    """Each setting at each end or choice, then every number low together and high together."""
    names = free_settings(opening)
    found = [opening.changed(**{n: end}) for n in names for end in extremes(opening, n)]
    numbers = [name for name in names if opening.control(name).bounds]
    found += [opening.changed(**{n: extremes(opening, n)[end] for n in numbers}) for end in (0, 1)]
    if opening.applies("full_size"):
        found.append(opening.changed(full_size=True))
    return list(dict.fromkeys(found))


def elsewhere(opening):
    """Another seed with every number moved one notch, and then with each choice and switch."""
    moved = {}
    for name in free_settings(opening):
        control, value = opening.control(name), getattr(opening, name)
        if control.stops:
            lower = [stop for stop in control.stops if stop < value]
            moved[name] = lower[-1] if lower else control.stops[1]
        elif control.bounds:
            notch = control.step if value - control.step < control.bounds[0] else -control.step
            moved[name] = round(value + notch, 10)
    base = opening.changed(**moved | {"seed": 7})
    choices = [n for n in free_settings(base) if not base.control(n).bounds]
    others = [base.changed(**{n: value}) for n in choices for value in extremes(base, n)]
    return list(dict.fromkeys([base, *others]))


def cases(vary=lambda opening: [opening]):
    """pytest parameters (slug, settings) for every lesson, named so that `-k slug` finds them."""
    return [
        pytest.param(slug, settings, id=f"{slug}{settings.model_dump(exclude_defaults=True) or ''}")
        for slug in catalog.slugs()
        for opening in catalog.module(slug, "experiment").Settings.openings()
        for settings in vary(opening)
    ]


def open_page(slug, **query):
    app = AppTest.from_file(str(Path(__file__).parent / "entry.py"), default_timeout=300).run()
    app.switch_page(page_file(slug))
    app.query_params.update(query)
    return app.run()


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def prose(app):
    return "\n".join(element.value for element in app.markdown)
