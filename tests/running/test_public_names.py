"""The Python names and the routes that each release made public. Each lists those that it added."""

from django.urls import is_valid_path
from django.utils.module_loading import import_string

from drivers.releases import FOLDER


def listed(kind):
    lines = [line for path in FOLDER.glob(f"*-{kind}.txt") for line in path.read_text().splitlines()]
    assert lines
    return lines


def test_every_python_name_imports():
    for name in listed("names"):
        import_string(name)


def test_every_route_still_leads_to_a_view():
    assert [path for path in listed("urls") if not is_valid_path(path)] == []
