"""A database that takes no writes, a damaged file, and SQLite's checkpoints."""

import sqlite3
from contextlib import closing
from threading import Thread

import pytest

from crescent_site import checkpoints
from crescent_site.environment.database import sqlite
from drivers.remote import Browser
from drivers.table import log_in, sign_up
from drivers.waiting import wait_for
from tests.running.players import in_the_middle_of_play


def test_a_database_that_takes_no_writes_is_reported_as_that(new_site, postgres):
    with new_site("postgresql") as site:
        name, browser = site.database_url.rpartition("/")[2], Browser(site.url)
        sign_up(Browser(site.url))

        def answers_when(read_only):
            postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {read_only}")
            postgres.execute(
                f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'"
            )
            answers = [browser.get("/healthz"), browser.get("/readyz"), log_in(browser)]
            return [answer.status_code for answer in answers]

        assert answers_when(read_only=True) == [200, 503, 503]
        assert sign_up(browser, "newcomer").status_code == 503
        assert answers_when(read_only=False) == [200, 200, 302]


def test_audit_and_backup_notice_a_damaged_file(new_site, tmp_path):
    site = new_site()
    site.sql("INSERT INTO accounts_allowance (key, refilled_at) VALUES ('sound', '2026-01-01')")
    path = site.data_dir / "crescent.sqlite3"
    # In the row but not in its index, and in no game, so that only SQLite's own check can tell.
    path.write_bytes(path.read_bytes().replace(b"sound2026", b"round2026"))
    audit, backup = site.run("audit", check=False), site.run("backup", tmp_path / "copy", check=False)
    assert (audit.returncode, "file is damaged" in audit.stdout) == (1, True)
    assert (backup.returncode, "keep your earlier backups" in backup.stderr) == (2, True)


def test_the_versions_of_sqlite_that_can_lose_commits_are_known():
    affected = [(3, 31, 1), (3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 0), (3, 51, 2)]
    assert all(map(checkpoints.has_wal_reset_bug, affected))
    assert not any(map(checkpoints.has_wal_reset_bug, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 54, 1)]))


def test_every_connection_syncs_fully_and_makes_no_unsafe_checkpoint(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.sqlite3")) as database:
        database.executescript(sqlite(tmp_path)["OPTIONS"]["init_command"])
        pragmas = ("synchronous", "fullfsync", "wal_autocheckpoint")
        found = [database.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas]
    assert found == [2, 1, 0 if checkpoints.has_wal_reset_bug() else 1000]


def test_a_checkpoint_waits_for_a_writer(tmp_path):
    path = tmp_path / "new.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.executescript("PRAGMA journal_mode=WAL; CREATE TABLE moves (move); BEGIN IMMEDIATE")
        before = path.stat().st_size
        checkpoint = Thread(target=checkpoints.checkpoint, args=[path])
        checkpoint.start()
        checkpoint.join(0.2)
        assert (checkpoint.is_alive(), path.stat().st_size) == (True, before)
        writer.execute("COMMIT")
        checkpoint.join()
        assert path.stat().st_size > before


@pytest.mark.skipif(not checkpoints.has_wal_reset_bug(), reason="This SQLite makes its own checkpoints.")
def test_the_log_is_copied_and_cut_back_while_people_play(new_site):
    with new_site(processes=2) as site, in_the_middle_of_play(site):
        log = site.data_dir / "crescent.sqlite3-wal"
        with closing(sqlite3.connect(site.data_dir / "crescent.sqlite3", timeout=60)) as database:
            database.execute("PRAGMA wal_autocheckpoint=0")
            database.execute(f"CREATE TABLE ballast AS SELECT zeroblob({2 * checkpoints.LOG_BYTES})")
        wait_for(lambda: log.stat().st_size <= checkpoints.LOG_BYTES, "a checkpoint")
        assert (site.data_dir / "crescent.sqlite3").stat().st_size > 2 * checkpoints.LOG_BYTES
