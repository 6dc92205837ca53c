"""Backing up and restoring, by the manual's recipes and by an operator's slips."""

import shutil
import signal
import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from crescent_site.storage import backups
from drivers.remote import Browser, everything
from drivers.table import Table, sign_up
from tests.running.manual import follow, recipe
from tests.running.players import in_the_middle_of_play, stored_commands


@pytest.mark.parametrize("name", ["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.deployment)])
def test_a_backup_made_during_play_restores_the_site_as_it_was(new_site, name, tmp_path, request):
    site = new_site(name.lower())
    site.start()
    guest, member = (Table(Browser(site.url)).play("g+ ie") for _ in range(2))
    sign_up(member.client)
    before = [everything(table.client) for table in (guest, member)]
    with in_the_middle_of_play(site):
        follow(recipe(f"Back up {name}"), site, tmp_path)
    (backup,) = tmp_path.iterdir()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    guest.play("i- resign")
    if not site.database_url:
        assert "The site is running" in site.run("restore", backup, check=False).stderr
    # Killed, so that SQLite's journal is left lying there.
    site.kill()

    if site.database_url:
        site.environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    else:
        (site.data_dir / "secret_key").unlink()
    assert "Games replayed: 5." in follow(recipe(f"Restore {name}"), site, tmp_path)
    site.start()
    assert [everything(table.client) for table in (guest, member)] == before
    assert stored_commands(Table(guest.client, "/").play("undo").client) == [["g+", "ie", "undo"]]


def allowances(file):
    with closing(sqlite3.connect(file)) as database:
        return [key for (key,) in database.execute("SELECT key FROM accounts_allowance")]


def test_a_restore_waits_for_other_programs_and_keeps_what_it_replaces(new_site, tmp_path):
    site, backup = new_site(), tmp_path / "backup.sqlite3"
    live = site.data_dir / "crescent.sqlite3"
    site.run("backup", backup)
    with closing(sqlite3.connect(live, isolation_level=None)) as worker:
        worker.execute("INSERT INTO accounts_allowance (key, refilled_at) VALUES ('later', '2026-01-01')")
        assert "The site is running" in site.run("restore", backup, check=False).stderr
    said = site.run("restore", backup).stdout
    (kept,) = (site.data_dir / "copies").iterdir()
    assert (allowances(live), allowances(kept), str(kept) in said) == ([], ["later"], True)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (live, kept)} == {0o600}
    key = (site.data_dir / "secret_key").read_bytes().strip()
    assert (key in kept.read_bytes(), key in live.read_bytes()) == (True, False)

    live.write_text("Not a database. " * 100)
    site.run("restore", kept)
    (damaged,) = (site.data_dir / "copies").glob("*-damaged.sqlite3")
    assert (allowances(live), damaged.read_text()[:15]) == (["later"], "Not a database.")


def cut_short(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def run_sql(statement):
    def spoil(file):
        with closing(sqlite3.connect(file, isolation_level=None)) as database:
            database.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (cut_short, "nothing was restored"),
        (lambda file: file.write_text("Not a database. " * 100), "not a database"),
        (lambda file: file.write_bytes(b""), "not a backup"),
        (lambda file: file.unlink(), "There is no file"),
        (run_sql("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_x', '2030-01-01')"), "newer"),
    ],
    ids=["cut short", "text", "empty", "missing", "newer"],
)
def test_a_bad_copy_is_refused_and_nothing_changes(prepared_folder, tmp_path, monkeypatch, spoil, cause):
    file = shutil.copy(prepared_folder / "crescent.sqlite3", tmp_path / "backup")
    live = shutil.copy(file, tmp_path / "live")
    before = live.read_bytes()
    monkeypatch.setitem(backups.connection.settings_dict, "NAME", live)
    spoil(file)
    with pytest.raises(CommandError, match=cause):
        backups.restore(file)
    assert live.read_bytes() == before
    assert not list(tmp_path.glob("*partial*"))


@pytest.mark.skipif(backups.connection.vendor != "sqlite", reason="Only SQLite is copied.")
def test_a_backup_never_overwrites_a_file(db, tmp_path):
    (older := tmp_path / "backup.sqlite3").write_text("precious")
    with pytest.raises(CommandError, match="File exists"):
        call_command("backup", older)
    assert older.read_text() == "precious"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=lambda each: each.name)
def test_a_backup_that_is_stopped_leaves_nothing_under_its_name(new_site, tmp_path, number):
    site, file = new_site(), tmp_path / "backup.sqlite3"
    # The signal comes when the data is written, and about to be synced.
    program = (
        "import os, sys; from crescent_site import cli;"
        f"os.fsync = lambda _: os.kill(os.getpid(), {number.value}); sys.exit(cli.main())"
    )
    site.crescent = [sys.executable, "-c", program]
    assert site.run("backup", file, check=False).returncode in (-number, 128 + number)
    assert not file.exists()
    assert bool(list(tmp_path.iterdir())) == (number == signal.SIGKILL)
