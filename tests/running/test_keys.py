"""The site starts only on data that belongs to its secret key, and to its release."""

import pytest
from django.contrib.sessions.backends.db import SessionStore

from accounts.models import Installation, Player
from crescent_site.environment import data_folder
from crescent_site.storage import keys
from drivers.remote import Browser
from drivers.table import Table
from tests.running.players import stored_commands

OTHER_KEY = "another key, and long enough to be accepted"


def refusal(site):
    done = site.run("serve", "--port", "0", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stdout + done.stderr
    return done.stderr


def test_a_missing_key_stops_the_start_and_a_deliberate_change_does_not(new_site):
    site = new_site()
    key_file = site.data_dir / "secret_key"
    key = key_file.read_text()
    with site:
        guest = Table(Browser(site.url)).play("g+").client
    # A site that has stopped leaves no move in a journal beside the database.
    assert [path.name for path in site.data_dir.glob("*.sqlite3*")] == ["crescent.sqlite3"]
    key_file.unlink()
    for _ in range(2):
        assert f"Put the key back in {key_file}" in refusal(site)
    assert not key_file.exists()

    site.environment |= {"CRESCENT_SECRET_KEY": OTHER_KEY, "CRESCENT_OLD_SECRET_KEYS": key}
    with site:
        assert stored_commands(guest) == [["g+"]]
    del site.environment["CRESCENT_OLD_SECRET_KEYS"]
    site.run("prepare")

    del site.environment["CRESCENT_SECRET_KEY"]
    assert "but with no key" in site.run("backup", site.data_dir / "copy", check=False).stderr
    site.run("accept_key")
    site.run("prepare")
    assert key_file.read_text() != key


def test_under_another_wsgi_server_a_wrong_key_takes_no_guests_games(guest, settings, caplog):
    keys.accept_current_key()
    Table(guest).play("g+")
    key, settings.SECRET_KEY = settings.SECRET_KEY, OTHER_KEY
    assert guest.get("/").status_code == 503
    assert "belongs to another secret key" in caplog.text
    settings.SECRET_KEY = key
    assert 'data-seq="1"' in guest.get("/").text


def test_a_database_from_a_newer_release_is_refused(new_site):
    site = new_site()
    site.sql("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_later', '2030-01-01')")
    assert "from a newer release" in refusal(site)


def test_data_with_no_player_takes_any_key(db):
    keys.accept_current_key()
    assert keys.fit_the_data([OTHER_KEY])
    Player.objects.create()
    assert (keys.fit_the_data([OTHER_KEY]), keys.fit_the_data(keys.current_keys())) == (False, True)


@pytest.fixture
def unrecorded(db):
    """As releases 1.0.0 and 1.1.0 leave it."""
    Installation.objects.all().delete()
    Player.objects.create()


@pytest.mark.parametrize("has_started", [False, True])
def test_with_no_key_on_record_one_that_this_release_made_is_refused(
    unrecorded, settings, tmp_path, monkeypatch, has_started
):
    """The site may have been tried in a new folder before the old data was brought there."""
    monkeypatch.delenv("CRESCENT_SECRET_KEY", raising=False)
    settings.DATA_DIR = tmp_path
    (made,) = data_folder.secret_keys(tmp_path)
    if has_started:
        data_folder.keep_new_key(tmp_path, made)
    assert not keys.fit_the_data([made])
    assert keys.fit_the_data([OTHER_KEY])
    assert keys.fit_the_data([made, OTHER_KEY])


def test_with_no_key_on_record_the_logins_tell(unrecorded, settings):
    SessionStore().create()
    assert not keys.fit_the_data([OTHER_KEY])
    assert keys.fit_the_data([OTHER_KEY, settings.SECRET_KEY])
