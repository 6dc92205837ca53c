"""The Python names and URL names that each release made public. Each lists those that it added."""

from django.urls import resolve, reverse
from django.utils.module_loading import import_string

from drivers.releases import FOLDER


def listed(kind):
    lines = [line for path in FOLDER.glob(f"*-{kind}.txt") for line in path.read_text().splitlines()]
    assert lines
    return lines


def test_every_python_name_imports():
    for name in listed("names"):
        import_string(name)


def test_every_url_name_leads_where_it_did():
    for name, path, *arguments in map(str.split, listed("urls")):
        assert reverse(name, kwargs=dict(argument.split("=") for argument in arguments)) == path
        assert resolve(path).view_name == name
