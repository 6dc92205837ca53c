import pytest
from django.db import transaction

from tests.routes.scene import Scene


@pytest.fixture(scope="module")
def stored_scene(django_db_setup, django_db_blocker):
    """Made once for a file's hundreds of tests, as `setUpTestData` would for a class."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Scene()
        transaction.set_rollback(True)


@pytest.fixture
def scene(stored_scene, db, settings):
    settings.MAIL_CONFIGURED = True
    with stored_scene.undone():
        yield stored_scene
