"""The site behind a real PgBouncer in transaction mode."""

import os
import shutil
from contextlib import suppress
from urllib.parse import quote

import psycopg
import pytest

from drivers.postgres import execute
from drivers.remote import Browser
from drivers.servers import Program
from drivers.table import Table, sign_up
from drivers.waiting import wait_for
from tests.running.conftest import require
from tests.running.players import stored_commands

PORT = 6432  # Only names a socket in PostgreSQL's folder.


@pytest.fixture
def pooled_url(postgres):
    """An empty database, whose transactions take its server connections in turn."""
    program = require(shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin"), "PgBouncer")
    name, folder = postgres.new_database().rpartition("/")[2], postgres.folder
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n{name} = host={folder} user=crescent min_pool_size=3\n"
        f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = {PORT}\nauth_type = any\n"
        "pool_mode = transaction\nserver_round_robin = 1\n"
    )
    url = f"postgres://crescent@{quote(str(folder), safe='')}:{PORT}/{name}"
    account = {"user": "nobody"} if os.geteuid() == 0 else {}
    with Program([program, folder / "pgbouncer.ini"], {}, **account) as pgbouncer:

        def accepts():
            assert pgbouncer.process.poll() is None, pgbouncer.log
            with suppress(psycopg.OperationalError):
                return execute(url, "SELECT 1")

        wait_for(accepts, "PgBouncer")
        yield url


def test_two_servers_start_together_play_replay_and_export(new_site, pooled_url):
    first, second = new_site(pooled_url), new_site(pooled_url)
    for step in ("launch", "wait_until_up"):
        for site in (first, second):
            getattr(site, step)()
    assert (first.log + second.log).count("Migrating the database") == 1
    assert first.sql("SELECT * FROM pg_locks WHERE locktype = 'advisory'") == []

    browser = Browser(first.url)
    table = Table(browser).play("g+ ie")
    assert sign_up(browser).status_code == 302
    assert stored_commands(browser) == [["g+", "ie"]]
    assert browser.get("/data/games.csv").text.count("\n") == 2
    assert browser.get(f"/games/{table.state['game']}/replay/").status_code == 200
    assert "Traceback" not in first.log
