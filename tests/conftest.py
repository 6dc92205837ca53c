import gc
import os

import platformdirs
import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from drivers.table import PASSWORD

pytest_plugins = ["tests.support.browser", "tests.support.languages"]

# Each run has a new data folder; the solver should still compile only once.
os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("crescent-solitaire"))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # All that is imported by now stays, so the garbage collector need not go through it again and again.
    gc.freeze()


@pytest.fixture
def user(db, django_user_model):
    return django_user_model.objects.create_user("player", password=PASSWORD)


@pytest.fixture
def guest(db):
    """A browser with no account, held to the CSRF check like a real one."""
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def member(user):
    """A browser logged in as `user`."""
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    return client


@pytest.fixture
def new_browser(db):
    return lambda **options: Client(enforce_csrf_checks=True, **options)
