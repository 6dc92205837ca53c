"""A pytest plugin that keeps only the tests of the database, for a second run on PostgreSQL."""


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _is_database_test(item)])
    items[:] = filter(_is_database_test, items)


def _is_database_test(item):
    fixtures = set(item.fixturenames)
    uses_database = fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db")
    return uses_database and not item.get_closest_marker("browser")
