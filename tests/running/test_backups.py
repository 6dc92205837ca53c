"""The manual's recipes for backing up and restoring."""

import stat

import pytest

from drivers.remote import Browser, everything
from drivers.table import Table, sign_up
from tests.running.manual import follow, recipe
from tests.running.players import in_the_middle_of_play, stored_commands


@pytest.mark.parametrize("name", ["SQLite", "PostgreSQL"])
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
    # Killed, so that SQLite's journal is left lying there.
    site.kill()

    if site.database_url:
        site.environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    assert "Games replayed: 5." in follow(recipe(f"Restore {name}"), site, tmp_path)
    site.start()
    assert [everything(table.client) for table in (guest, member)] == before
    assert stored_commands(Table(guest.client, "/").play("undo").client) == [["g+", "ie", "undo"]]


def test_a_backup_never_overwrites_a_file(new_site, tmp_path):
    (older := tmp_path / "backup.sqlite3").write_text("precious")
    done = new_site().run("backup", older, check=False)
    assert (done.returncode, "File exists" in done.stderr, older.read_text()) == (2, True, "precious")
