"""Real processes are killed in the middle of play."""

import json
import resource

import psutil
import pytest

from drivers.remote import Browser
from drivers.remote_coach import UNCATALOGUED_DEAL, ask_for_hint, final_hint
from drivers.table import Table
from drivers.waiting import wait_for, wait_until_gone
from tests.running.players import in_the_middle_of_play, stored_commands


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.deployment)])
def site(request, new_shared_site):
    with new_shared_site(request.param) as site:
        yield site


def test_a_killed_web_process_is_replaced(site):
    with in_the_middle_of_play(site) as players:
        (web,) = site.processes("web")
        web.kill()
        players.wait_for_setback("no answer")


def test_a_killed_web_server_is_restarted_and_leaves_no_process_behind(site):
    with in_the_middle_of_play(site):
        (web,) = site.processes("web")
        web.parent().kill()
        wait_until_gone([web])
    assert "The web server ended with status -9" in site.log


def test_a_site_killed_whole_starts_again_with_no_repair(site):
    with in_the_middle_of_play(site) as players:
        site.kill()
        players.wait_for_setback("no answer")
        site.start()


def first_job(site):
    """Its status, and each worker that has taken it."""
    rows = site.sql("SELECT status, worker_ids FROM django_tasks_database_dbtaskresult ORDER BY enqueued_at")
    status, workers = rows[0]
    return status, json.loads(workers)


def test_a_killed_worker_is_restarted_and_its_hint_still_arrives(new_site):
    with new_site(workers=True) as site:
        site.wait_for_workers()
        # No search decides this deal in a moment, so the worker dies with the job in hand.
        table = Table(Browser(site.url), "/deal/126/")
        with in_the_middle_of_play(site) as players:
            workers = site.processes("hints")
            ask_for_hint(table)
            wait_for(lambda: first_job(site)[0] != "READY", "the worker to take the job")
            for worker in workers:
                worker.kill()
            wait_until_gone(workers)
            status, (killed,) = first_job(site)
            assert status == "RUNNING"
        site.wait_for_workers(starts=4)
        assert final_hint(table) != "failed"
        wait_for(lambda: first_job(site)[0] == "SUCCESSFUL", "the job to end")
        first, second = first_job(site)[1]
        assert first == killed != second
        assert not players.setbacks


def test_the_site_and_its_workers_outlive_a_killed_postgresql(new_site, postgres):
    with new_site("postgresql", workers=True) as site:
        site.wait_for_workers()
        before = {process.pid for process in site.descendants()}
        with in_the_middle_of_play(site) as players:
            postgres.kill()
            try:
                players.wait_for_setback(503)
                assert Browser(site.url).get("/healthz").status_code == 503
            finally:
                postgres.start()
        table = Table(Browser(site.url), f"/deal/{UNCATALOGUED_DEAL}/")
        fresh = "SELECT 1 FROM games_heartbeat WHERE queue = 'hints' AND at > pg_postmaster_start_time()"
        wait_for(lambda: site.sql(fresh), "the worker to find the database")
        ask_for_hint(table)
        assert final_hint(table) in ("winnable", "unknown")
        assert before <= {process.pid for process in site.descendants()}
        assert "Traceback" not in site.log


def test_no_request_fails_after_postgresql_restarted_while_the_site_was_idle(new_site, postgres):
    with new_site("postgresql") as site:
        table = Table(Browser(site.url)).play("g+")
        postgres.kill()
        postgres.start()
        assert table.send("ie").status_code == 200


def assert_refused_and_whole(table, newcomer):
    for response in (table.send("ie"), newcomer.send("g+")):
        assert (response.status_code, response.headers["Retry-After"]) == (503, "2")
        assert "cannot reach or write its database" in response.text
    page = table.send("ie", htmx=False)
    assert (page.status_code, page.headers.get_content_type()) == (503, "text/html")
    assert Table(table.client, f"/games/{table.state['game']}/").state == table.state


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Only Linux can limit another process.")
def test_a_full_disk_under_sqlite_gives_an_error_and_leaves_the_game_whole(new_site):
    with new_site() as site:
        table, newcomer = Table(Browser(site.url)).play("g+"), Table(Browser(site.url))
        (web,) = site.processes("web")
        usual = web.rlimit(resource.RLIMIT_FSIZE)
        # Room for a part of the next commit, and no more.
        room = (site.data_dir / "crescent.sqlite3-wal").stat().st_size + 5000
        web.rlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
        assert_refused_and_whole(table, newcomer)
        web.rlimit(resource.RLIMIT_FSIZE, usual)
        assert stored_commands(table.play("ie i-").client) == [["g+", "ie", "i-"]]
        assert stored_commands(newcomer.client) == []
        site.run("audit")


@pytest.mark.deployment
def test_a_full_disk_under_postgresql_gives_an_error_and_leaves_the_game_whole(new_site):
    with new_site("postgresql") as site:
        table, newcomer = Table(Browser(site.url)).play("g+"), Table(Browser(site.url))
        # PostgreSQL's own error for it, raised after the game's row has been written.
        site.sql("""
            CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql
                AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
            CREATE TRIGGER full_disk AFTER INSERT ON games_logentry EXECUTE FUNCTION full_disk()
        """)
        assert_refused_and_whole(table, newcomer)
        site.sql("DROP TRIGGER full_disk ON games_logentry")
        assert stored_commands(table.play("ie i-").client) == [["g+", "ie", "i-"]]
        assert stored_commands(newcomer.client) == []
        assert "The database failed: No space left on device" in site.log
        site.run("audit")
