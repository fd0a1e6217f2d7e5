import pytest
import sklearn  # noqa: F401  (loaded first, so that its thread pools can be limited)
from hypothesis import settings
from threadpoolctl import threadpool_limits

from benchmarks import hosting
from tests.support import require

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture(autouse=True)
def own_class_store(tmp_path, monkeypatch):
    monkeypatch.setenv("OVERFITLAB_DATABASE_URL", f"sqlite:///{tmp_path}/classes.sqlite")


@pytest.fixture(scope="session")
def postgres_url():
    require(hosting.POSTGRES, "PostgreSQL")
    with hosting.postgres() as url:
        yield url
