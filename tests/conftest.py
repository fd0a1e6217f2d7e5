import pytest
import sklearn  # noqa: F401  (loaded first, so that its thread pools can be limited)
from hypothesis import settings
from threadpoolctl import threadpool_limits

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def one_thread():
    with threadpool_limits(1):
        yield
