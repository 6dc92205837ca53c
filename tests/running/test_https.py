"""The manual's nginx configuration, in front of a real site."""

import socket
import ssl
from contextlib import suppress

import pytest

from drivers.remote import Browser
from drivers.servers import Program, Site, free_ports
from drivers.table import Table, sign_up
from drivers.waiting import wait_for
from tests.running.manual import recipe
from tests.running.players import stored_commands

pytestmark = [pytest.mark.process, pytest.mark.deployment]
NEW_GAMES = 3


@pytest.fixture(scope="module")
def ports():
    return dict(zip(("http", "https"), free_ports(2), strict=True))


@pytest.fixture(scope="module")
def public_url(ports):
    return f"https://localhost:{ports['https']}"


@pytest.fixture(scope="module")
def site(new_shared_site, public_url):
    settings = {"CRESCENT_SITE_URL": public_url, "CRESCENT_LIMIT_NEW_GAMES_PER_ADDRESS": f"{NEW_GAMES},0.001"}
    with new_shared_site(env=settings) as site:
        yield site


@pytest.fixture(scope="module")
def proxy(nginx, site, ports, public_url, certificate, tmp_path_factory):
    changes = {
        "listen 80": f"listen 127.0.0.1:{ports['http']}",
        "listen 443": f"listen 127.0.0.1:{ports['https']}",
        "https://cards.example": public_url,
        "/etc/ssl/cards.example": certificate,
        "http://127.0.0.1:8000": site.url,
    }
    folder = tmp_path_factory.mktemp("nginx")
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        f"http {{ access_log off; {scratch} {recipe('HTTPS', changes)} }}"
    )
    with Program([nginx, "-p", folder, "-c", "nginx.conf"], {}) as program:

        def listens():
            assert program.process.poll() is None, program.log
            with suppress(OSError), socket.create_connection(("127.0.0.1", ports["https"])):
                return True

        wait_for(listens, "nginx")
        yield program


@pytest.fixture
def visit(proxy, site, public_url, certificate):
    site.sql("DELETE FROM accounts_allowance")
    tls = ssl.create_default_context(cafile=certificate / "fullchain.pem")
    return lambda headers=None: Browser(public_url, {"Origin": public_url, **(headers or {})}, tls)


def test_a_guest_plays_and_signs_up_with_secure_cookies(visit):
    browser = visit()
    Table(browser).play("g+ ie")
    assert browser.cookies["guest"]["secure"]
    assert sign_up(browser).status_code == 302
    assert stored_commands(browser) == [["g+", "ie"]]
    assert all(cookie["secure"] for cookie in browser.cookies.values())
    assert browser.get("/").headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"


def test_plain_requests_are_sent_to_https_except_the_health_check(proxy, site, ports, public_url):
    for url in (f"http://127.0.0.1:{ports['http']}", site.url):
        assert Browser(url).get("/rules/").headers["Location"] == f"{public_url}/rules/"
    assert [Browser(site.url).get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]


@pytest.mark.parametrize(
    ("setting", "header"),
    [
        ({"CRESCENT_HSTS_SECONDS": "0"}, "max-age=0"),
        ({"CRESCENT_HSTS_PRELOAD": "1"}, "max-age=31536000; includeSubDomains; preload"),
    ],
)
def test_hsts_can_be_withdrawn_or_preloaded(new_site, setting, header):
    with new_site(env={"CRESCENT_SITE_URL": "https://cards.example", **setting}) as site:
        answer = Browser(site.url, {"X-Forwarded-Proto": "https"}).get("/rules/")
        assert answer.headers["Strict-Transport-Security"] == header


def test_nginx_logs_no_link_even_when_a_request_fails(proxy, visit):
    link, too_large = "/accounts/password/reset/key/1-secret/", {"Content-Length": "9000000"}
    assert visit().request("POST", link, headers=too_large).status_code == 413
    assert "secret" not in proxy.log


def test_limits_count_the_address_that_the_proxy_saw(visit, site, public_url):
    tables = [Table(visit({"X-Forwarded-For": f"192.0.2.{number}"})) for number in range(NEW_GAMES + 1)]
    assert [table.send("g+").status_code for table in tables] == [200] * NEW_GAMES + [429]
    as_from_proxy = {"Origin": public_url, "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.99"}
    assert Table(Browser(site.url, as_from_proxy)).send("g+").status_code == 200


def test_an_oversized_upload_gets_the_sites_own_explanation(visit):
    for _ in range(5):
        response = visit().post("/records/", {"text": "r" * 7_000_000})
        assert (response.status_code, "at most 4 MB" in response.text) == (413, True)


@pytest.mark.parametrize(("url", "is_clean"), [("https://cards.example", True), ("", False)])
def test_the_deployment_check_is_clean_with_https(tmp_path, url, is_clean):
    site = Site(tmp_path, env={"CRESCENT_SITE_URL": url})
    done = site.run("check", "--deploy", "--fail-level", "DEBUG", check=False)
    assert ("no issues (1 silenced)" in done.stdout, done.returncode == 0) == (is_clean, is_clean), (
        done.stderr
    )
