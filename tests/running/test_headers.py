"""What every answer carries, and the requests that never reach a view."""

from io import BytesIO

import pytest

from crescent_site.views import server_error
from drivers.table import Table, post

PAGES = [
    "/",
    "/games/",
    "/stats/",
    "/stats.json",
    "/rules/",
    "/accounts/login/",
    "/admin/login/",
    "/no-such-page",
]


@pytest.fixture(params=["guest", "member"])
def visitor(request, db):
    return request.getfixturevalue(request.param)


def test_every_answer_is_private_and_under_a_strict_policy(visitor):
    table = Table(visitor)
    answers = [table.send("g+"), table.send("g+"), table.send("nonsense"), visitor.post("/games/new/")]
    for response in answers + [visitor.get(path) for path in PAGES]:
        assert {"private", "no-store"} <= set(response["Cache-Control"].split(", "))
        assert set(response["Content-Security-Policy"].split("; ")) == {
            "default-src 'self'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
            "object-src 'none'",
        }
        assert (response["X-Content-Type-Options"], response["Referrer-Policy"]) == ("nosniff", "same-origin")


@pytest.mark.parametrize("path", ["/robots.txt", "/sitemap.xml"])
def test_an_answer_that_proxies_may_keep_is_the_same_for_everyone(guest, member, path):
    answers = [client.get(path) for client in (guest, member)]
    assert all("public" in answer["Cache-Control"] and not answer.cookies for answer in answers)
    assert answers[0].content == answers[1].content


def test_an_unknown_host_name_is_refused_with_advice(guest):
    response = guest.get("/", headers={"Host": "elsewhere.example"})
    assert (response.status_code, "CRESCENT_SITE_URL" in response.text) == (400, True)


@pytest.mark.parametrize("htmx", [True, False])
def test_an_oversized_command_is_refused_and_nothing_is_stored(guest, htmx):
    table = Table(guest).play("g+")
    table.hidden["padding"] = "x" * 4 * 2**20
    response = table.send("ie", htmx=htmx)
    assert (response.status_code, "at most 4 MB" in response.text) == (413, True)
    assert table.game.seq == 1


def test_an_oversized_upload_is_refused(guest):
    assert post(guest, "/records/", {"file": BytesIO(b" " * 4 * 2**20)}).status_code == 413


def test_the_health_check_is_one_query_and_sets_no_cookie(visitor, django_assert_num_queries):
    with django_assert_num_queries(1):
        response = visitor.get("/healthz")
    assert (response.status_code, response.text, dict(response.cookies)) == (200, "ok\n", {})


@pytest.mark.parametrize("charset", ["ISO-8859-1", "utf-16", "hex"])
def test_a_form_in_another_charset_is_refused_by_its_cause(guest, charset):
    guest.get("/")
    kind = f"application/x-www-form-urlencoded; charset={charset}"
    response = guest.generic("POST", "/preferences/", b"sound=\xe9", CONTENT_TYPE=kind)
    assert (response.status_code, "must be sent as UTF-8" in response.text) == (400, True)


def test_the_500_page_does_not_read_the_request_that_failed(rf):
    request = rf.generic("POST", "/", b"a=b", "application/x-www-form-urlencoded; charset=ISO-8859-1")
    request.COOKIES["csrftoken"] = "a" * 32
    assert server_error(request).status_code == 500
