"""Every release's database opens whole under today's migrations, on both databases and between them."""

import gzip
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from uuid import uuid4

import pytest

from crescent_site.storage.backups import KEY_TABLE
from drivers.releases import FOLDER, SETTINGS, Release
from drivers.remote import Browser, everything
from drivers.remote_coach import HTMX, final_hint
from drivers.table import Table, log_in, sign_up
from drivers.waiting import wait_for
from games.rules import deal
from tests.running.manual import follow, recipe

each_release = pytest.mark.parametrize("release", Release.all(), ids=lambda release: release.version)


def known_part(now, then):
    """`now` without the fields that releases after `then` have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_part(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_part, now, then))
    return now


def assert_no_row_is_lost(site, original):
    with closing(sqlite3.connect(original)) as old:
        tables = old.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        # The cache holds only rate-limit counts, which expire within minutes. Only a backup holds the key.
        for table in {name for (name,) in tables} - {"cache", KEY_TABLE}:
            count = f"SELECT count(*) FROM {table}"
            assert site.sql(count) >= old.execute(count).fetchall(), table


def assert_opens_whole(site, release, folder):
    facts = release.facts
    with site:
        assert_no_row_is_lost(site, release.unpack(folder / "original.sqlite3"))
        member, guest = Browser(site.url), Browser(site.url)
        guest.cookies["guest"] = facts["guest_cookie"]
        site.sql("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
        ((login,),) = site.sql("SELECT session_key FROM django_session")
        (phone := Browser(site.url)).cookies["sessionid"] = login
        assert everything(phone)["account"]["username"] == facts["username"]
        assert log_in(member, facts["username"]).status_code == 302
        del facts["member"]["account"]["last_login"]
        for browser, then in [(member, facts["member"]), (guest, facts["guest"])]:
            assert known_part(everything(browser), then) == then
        links = [game["share_link"]["path"] for game in facts["member"]["games"] if game["share_link"]]
        replays = [f"/games/{game['id']}/replay/" for game in facts["member"]["games"]]
        assert {member.get(path).status_code for path in ["/games/", "/stats/", *links, *replays]} == {200}
        assert Table(guest, "/").play("redo e-").seq == 6
        assert sign_up(guest, "newcomer").status_code == 302
        site.run("audit")


def test_this_release_has_a_database_that_uses_every_feature():
    release = Release(version("crescent-solitaire"))
    games = release.facts["member"]["games"]
    assert {game["status"] for game in games} == {"playing", "won", "given-up"}
    for feature in ("review", "share_link", "hint_log", "daily_date", "is_practice"):
        assert any(game[feature] for game in games), feature


@each_release
def test_upgrading_on_sqlite(new_site, release, tmp_path):
    """By way of a restore, since a release's database is a backup that it made."""
    site = new_site(env=SETTINGS)
    site.run("restore", release.unpack(tmp_path / "backup.sqlite3"))
    is_behind = "from an older release. Run `crescent migrate`" in site.run("audit", check=False).stderr
    assert is_behind or release.version == version("crescent-solitaire")
    assert_opens_whole(site, release, tmp_path)
    if not is_behind:
        assert list(site.data_dir.glob("copies/*before-migration*")) == []
        return
    (copy,) = site.data_dir.glob("copies/*before-migration*")
    with closing(sqlite3.connect(copy)) as kept, closing(sqlite3.connect(tmp_path / "backup.sqlite3")) as old:
        for table in ("django_migrations", "games_game"):
            assert (
                kept.execute(f"SELECT * FROM {table}").fetchall()
                == old.execute(f"SELECT * FROM {table}").fetchall()
            )


@each_release
def test_upgrading_on_postgresql(new_site, postgres, release, tmp_path):
    site = new_site(postgres.new_database(), env=SETTINGS)
    command = [sys.executable, "-m", "tests.running.old_postgresql", release.unpack(tmp_path / "old.sqlite3")]
    subprocess.run(command, env=site.environment, check=True)
    assert_opens_whole(site, release, tmp_path)


@each_release
def test_moving_from_sqlite_to_postgresql(new_site, postgres, release, tmp_path):
    site = new_site(postgres.new_database(), env=SETTINGS)
    for journal in site.data_dir.glob("crescent.sqlite3-*"):
        journal.unlink()
    source = release.unpack(site.data_dir / "crescent.sqlite3")
    follow(recipe("Moving from SQLite"), site, tmp_path)
    assert_opens_whole(site, release, tmp_path)
    again = site.run("import_sqlite", source, check=False)
    assert (again.returncode, "has players already" in again.stderr) == (2, True)


def test_a_session_and_the_waiting_jobs_outlast_the_upgrade(new_site):
    """Release 1.0.0 was stopped with a player logged in, and a job of each kind in its queues."""
    left = json.loads((FOLDER / "1.0.0-in-use.json").read_text())
    site = new_site(env=SETTINGS, workers=True)
    for journal in site.data_dir.glob("crescent.sqlite3-*"):
        journal.unlink()
    (site.data_dir / "crescent.sqlite3").write_bytes(
        gzip.decompress((FOLDER / "1.0.0-in-use.db.gz").read_bytes())
    )
    site.sql("UPDATE django_session SET expire_date = datetime('now', '+1 day')")
    ((last,),) = site.sql("SELECT CAST(max(enqueued_at) AS text) FROM django_tasks_database_dbtaskresult")
    jobs = f"SELECT status FROM django_tasks_database_dbtaskresult WHERE enqueued_at <= '{last}'"
    assert site.sql(jobs) == [("READY",)] * len(left["games"])
    findings = site.sql("SELECT count(*) FROM games_finding")
    with site:
        browser = Browser(site.url)
        browser.cookies["sessionid"] = left["session"]
        assert everything(browser)["account"]["username"] == left["username"]

        site.wait_for_workers()
        wait_for(lambda: not {("READY",), ("RUNNING",)} & set(site.sql(jobs)), "the jobs to end", 300)
        assert site.sql(jobs) == [("SUCCESSFUL",)] * len(left["games"])
        assert site.sql("SELECT count(*) FROM games_finding") > findings
        game = {errand: f"/games/{game_id}/" for errand, game_id in left["games"].items()}
        assert final_hint(Table(browser, game["position"])) == "winnable"
        assert 'data-review="finished"' in browser.get(game["review"] + "review/", headers=HTMX).text
        assert "checked move by move" in browser.get(game["win"] + "win/").text


def test_work_that_waited_outside_the_jobs_gets_an_owner_and_a_job(new_site):
    """In release 1.1.0 a review waited by its date, and Explore's task named its asker."""
    site, asker = new_site(env=SETTINGS), uuid4().hex
    for journal in site.data_dir.glob("crescent.sqlite3-*"):
        journal.unlink()
    Release("1.1.0").unpack(site.data_dir / "crescent.sqlite3")
    arguments = json.dumps({"args": [str(deal(1))], "kwargs": {"asker": asker}})
    site.sql(
        "INSERT INTO django_tasks_database_dbtaskresult (id, status, args_kwargs, priority, task_path,"
        " queue_name, backend_name, run_after, enqueued_at, exception_class_path, traceback, worker_ids)"
        f" VALUES ('{uuid4().hex}', 'READY', '{arguments}', -5, 'games.coach.explore.weighing.weigh_moves',"
        " 'hints', 'default', '9999-01-01', '2026-01-01', '', '', '[]')"
    )
    site.sql("UPDATE games_review SET due_at = '2026-01-01', is_opened = 1")
    owners = site.sql("SELECT player_id FROM games_review JOIN games_game ON id = game_id")
    site.run("migrate")
    waiting = site.sql(
        "SELECT kind, player_id, position, task_path FROM games_job"
        " JOIN django_tasks_database_dbtaskresult task ON task.id = task_id WHERE status = 'READY'"
    )
    expected = [("explore", asker, str(deal(1))), *(("review", owner, "") for (owner,) in owners)]
    assert owners
    assert site.sql("SELECT DISTINCT is_outdated FROM games_review WHERE chances != '[]'") == [(1,)]
    hinted = "games_hintentry h JOIN games_logentry l USING (game_id, seq) WHERE h.kind = 'hint'"
    assert set(site.sql(f"SELECT h.moves = l.command FROM {hinted}")) == {(1,)}
    assert sorted(waiting) == sorted((*job, "games.coach.jobs.run_job") for job in expected)
