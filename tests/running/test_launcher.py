"""`crescent serve` with nothing configured."""

import re
import signal
import socket
import stat
from contextlib import ExitStack
from urllib.parse import urljoin

import pytest

from drivers.remote import Browser
from drivers.table import PASSWORD, Table, post, sign_up
from drivers.waiting import wait_for, wait_until_gone


@pytest.fixture(scope="module")
def site(new_shared_site):
    with new_shared_site(env={"CRESCENT_ACCESS_LOG": "1"}) as site:
        yield site


def test_only_the_owner_can_read_the_secrets(prepared_folder, site):
    Table(Browser(site.url)).play("g+")
    secrets = [prepared_folder / "secret_key", *site.data_dir.glob("crescent.sqlite3*")]
    assert [stat.S_IMODE(path.stat().st_mode) for path in secrets] == [0o600] * 4
    assert stat.S_IMODE(prepared_folder.stat().st_mode) == 0o700


def test_debug_pages_are_off(site):
    missing = Browser(site.url).get("/no-such-page")
    assert missing.status_code == 404
    assert "URLconf" not in missing.text


@pytest.mark.parametrize(
    "path", ["/%ff%fe", "/%E2%99%A5/", "/deal/1/?%ff=%00", "/static/%00", "/static/../x"]
)
def test_odd_addresses_are_no_fault(site, path):
    assert Browser(site.url).get(path).status_code in (200, 404)


def test_every_file_that_the_board_loads_is_hashed_and_cached_for_good(site):
    browser = Browser(site.url)
    waiting, seen = set(re.findall(r'"(/static/[^"#]+)', browser.get("/").text)), set()
    while waiting:
        seen.add(path := waiting.pop())
        response = browser.get(path)
        assert (response.status_code, "immutable" in response.headers["Cache-Control"]) == (200, True), path
        if path.endswith(".js"):
            imports = re.findall(r'(?m)^(?:import|}).*"(\.[^"]+)";$', response.text)
            waiting |= {urljoin(path, name) for name in imports} - seen
    assert any("/play/queue." in path for path in seen)


def test_a_second_site_cannot_share_the_port(site):
    second = site.run("serve", "--port", site.port, check=False)
    assert second.returncode == 2
    assert second.stderr == f"crescent: Port {site.port} is already in use. Choose another with --port.\n"


def test_idle_connections_and_a_few_stalled_uploads_hold_up_nobody(site):
    table = Table(Browser(site.url))
    cookies = f"csrftoken={table.client.cookies['csrftoken'].value}"
    head = (
        f"POST {table.action} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100\r\n\r\n"
    )
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_connection(("127.0.0.1", site.port))) for _ in range(100)]
        for connection in held[:4]:
            connection.sendall(head.encode())
        assert table.play("g+ ie i-").seq == 3


def test_the_log_holds_no_secret(site):
    browser = Browser(site.url)
    table = Table(browser)
    browser.get(f"/games/{table.state['game']}/", {"ticket": table.hidden["ticket"]})
    table.play("g+")
    cookies = [cookie.value for cookie in browser.cookies.values()]
    sign_up(browser)
    post(browser, f"/games/{table.state['game']}/share/")
    ((token,),) = site.sql("SELECT token FROM games_sharelink")
    assert browser.get(f"/shared/{token}/").status_code == 200
    assert browser.get(f"/shared/{token}/misspelt").status_code == 404
    wait_for(lambda: '"GET /shared/[hidden]/misspelt" 404' in site.log, "the access log")
    key = (site.data_dir / "secret_key").read_text().strip()
    secrets = [key, PASSWORD, token, table.hidden["ticket"], browser.cookies["sessionid"].value, *cookies]
    assert [secret for secret in secrets if secret in site.log] == []


@pytest.mark.parametrize(
    "number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda each: each.name
)
def test_a_signal_ends_every_process_and_keeps_the_game(new_site, number):
    site = new_site(workers=True, processes=2)
    site.start()
    assert ("Migrating" in site.log, "Collecting" in site.log) == (False, False)
    table = Table(Browser(site.url)).play("g+ ie")
    wait_for(lambda: site.processes("hints") and site.processes("reviews"), "the worker")
    children = site.descendants()
    site.process.send_signal(number)
    assert site.process.wait(60) == (-number if number == signal.SIGKILL else 0)
    wait_until_gone(children)
    assert "Traceback" not in site.log
    assert site.sql("SELECT position FROM games_game") == [(table.state["position"],)]
