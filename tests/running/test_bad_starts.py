"""Whatever stops a command gives exit status 2 and one line that names the cause."""

import os
import socket

import pytest

from drivers.servers import HEEDING_PERMISSIONS, Site

pytestmark = pytest.mark.process
SERVE = ("serve", "--port", "0")


def complaint(site, *command):
    done = site.run(*command, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stdout + done.stderr
    return done.stderr


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in complaint(Site(tmp_path), "serve", "--port", port)


@pytest.mark.parametrize("inside", ["", "data"], ids=["itself", "its parent"])
def test_an_unwritable_folder(tmp_path, inside):
    site = Site(tmp_path / inside)
    site.crescent = [*HEEDING_PERMISSIONS, *site.crescent]
    tmp_path.chmod(0o500)
    assert f"Cannot write to the data folder {site.data_dir}: Permission denied" in complaint(site, *SERVE)


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "data").touch()
    assert "Cannot write to the data folder" in complaint(Site(tmp_path / "data"), *SERVE)


def test_a_damaged_sqlite_file(tmp_path):
    (tmp_path / "crescent.sqlite3").write_text("Not a database. " * 100)
    assert "crescent.sqlite3: file is not a database" in complaint(Site(tmp_path), *SERVE)


@pytest.mark.parametrize("command", [SERVE, ["audit"]], ids=["serve", "audit"])
def test_an_unreachable_database(tmp_path, command):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://crescent:hunter2@127.0.0.1:{deaf.getsockname()[1]}/crescent"
        line = complaint(Site(tmp_path, url), *command)
    assert "Cannot open the database of DATABASE_URL" in line
    assert "hunter2" not in line


def test_a_missing_postgresql_database(tmp_path, postgres):
    assert "does not exist" in complaint(Site(tmp_path, f"{postgres.url}_misspelt"), *SERVE)


def test_a_bad_setting(tmp_path):
    site = Site(tmp_path, env={"CRESCENT_ACCESS_LOG": "please"})
    assert "CRESCENT_ACCESS_LOG must be 1 or 0, not 'please'" in complaint(site, *SERVE)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["serve", "--port", "70000"], "--port: must be a number from 0 to 65535"),
        (["serve", "--host", "a..b"], "Cannot listen on 'a..b'"),
        (["sevre"], "Did you mean `crescent serve`?"),
        (["audit", "--quickly"], "unrecognized arguments: --quickly"),
        (["audit"], "Run `crescent migrate` first"),
        (["backup", "copy.sqlite3"], "is empty"),
        (["import_sqlite", "copy.sqlite3"], "Set DATABASE_URL"),
        (["sendtestemail", "you@cards.example"], "No mail server is set"),
    ],
)
def test_a_bad_command(tmp_path, command, cause):
    assert cause in complaint(Site(tmp_path), *command)


def test_a_byte_that_is_not_utf_8(new_site):
    site, name = new_site(), os.fsdecode(b"caf\xe9")
    assert "not UTF-8" in complaint(site, "changepassword", name)
    assert "Wrote" in site.run("backup", site.data_dir / name).stdout


def test_a_question_with_nobody_to_answer_it(new_site):
    site = new_site()
    site.run("createsuperuser", "--noinput", "--username=keeper", "--email=keeper@cards.example")
    done = site.run("changepassword", "keeper", check=False, input="", start_new_session=True)
    assert (done.returncode, "The input ended" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
