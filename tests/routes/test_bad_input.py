"""No parameter, address or cookie makes a route fail. The test client raises whatever a view raises."""

from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.routes.routes import MEMBER, OWNER, ROUTES, requests
from tests.support.bad_input import AWKWARD, MARKUP, damaged, values

WITH_PARAMETERS = [(name, method) for name, method in requests() if ROUTES[name].methods[method]]


def usual_visitor(name):
    """Logged in, the pages for getting in only redirect."""
    is_entrance = name.startswith("account_") and name != "account_logout"
    return "guest" if is_entrance and ROUTES[name].access is not MEMBER else "owner"


def check(scene, who, name, method, **request):
    with scene.undone():
        response = scene.ask(who, name, method, **request)
    assert response.status_code < 500, request
    if response["Content-Type"].startswith("text/html"):
        assert "<b id=marker>" not in response.body, request


@pytest.mark.parametrize(("name", "method"), WITH_PARAMETERS)
def test_each_parameter_with_each_awkward_value(scene, name, method):
    for parameter in scene.parameters(name, method):
        for value in AWKWARD:
            check(scene, usual_visitor(name), name, method, changed={parameter: value})


@pytest.mark.parametrize(("name", "method"), WITH_PARAMETERS)
@settings(max_examples=10)
@given(data=st.data())
def test_any_parameters_together(scene, name, method, data):
    choices = {
        parameter: values | damaged(accepted) | st.lists(values, max_size=2)
        for parameter, accepted in scene.parameters(name, method).items()
    }
    changed = data.draw(st.fixed_dictionaries({}, optional=choices))
    who = "owner" if ROUTES[name].access is OWNER else data.draw(st.sampled_from(["owner", "guest"]))
    check(scene, who, name, method, changed=changed, htmx=data.draw(st.booleans()))


@pytest.mark.parametrize(
    "name", [name for name, route in ROUTES.items() if route.args and route.access is not OWNER]
)
def test_awkward_addresses(scene, name):
    for arg in ROUTES[name].args:
        accepted = str(scene.values[arg])
        for value in [*AWKWARD, accepted[:-1], accepted * 2, "z" * 40, "2026-02-30"]:
            before, _, after = scene.url(name).rpartition(quote(accepted, safe=":"))
            check(scene, "guest", name, "get", url=before + quote(value, safe="") + after)


@given(content=st.binary() | damaged("Crescent 1\nDeal: 1\nMoves: g+ ie").map(str.encode))
def test_any_uploaded_file(scene, content):
    check(scene, "guest", "import-record", "post", changed={"file": SimpleUploadedFile(MARKUP, content)})


@pytest.mark.parametrize(
    "cookie", ["guest", "preferences", "time_zone", "sessionid", "csrftoken", "messages"]
)
def test_awkward_cookies(scene, cookie):
    for value in AWKWARD:
        with scene.undone():
            scene.clients["guest"].cookies[cookie] = quote(value, safe="/")
            assert scene.ask("guest", "daily", "get").status_code == 200, value
