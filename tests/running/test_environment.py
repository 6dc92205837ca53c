"""Reading the settings from the environment."""

import os
import re
import stat
from concurrent.futures import ThreadPoolExecutor

import platformdirs
import pytest
from django.core.exceptions import ImproperlyConfigured

from crescent_site.environment import data_folder, variables
from crescent_site.environment.database import database
from crescent_site.environment.site import (
    MailServer,
    account_limits,
    address,
    bucket_limits,
    hsts,
    mail_server,
    variable_for,
)
from drivers.servers import ROOT
from tests.running.manual import MANUAL


@pytest.fixture(autouse=True)
def setenv(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("CRESCENT_", "DATABASE_URL"))]:
        monkeypatch.delenv(name)
    return monkeypatch.setenv


def test_the_data_folder_is_in_the_platforms_usual_place(setenv, tmp_path):
    setenv("HOME", str(tmp_path))
    setenv("XDG_DATA_HOME", "")
    assert data_folder.data_dir() == platformdirs.user_data_path("crescent-solitaire")
    assert data_folder.data_dir().is_relative_to(tmp_path)


def test_starts_that_come_together_agree_on_one_new_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = {key for (key,) in pool.map(data_folder.secret_keys, [tmp_path] * 8)}
    assert len(key) >= 50
    (tmp_path / "other").mkdir()
    assert data_folder.secret_keys(tmp_path / "other") != [key]


def test_restored_secrets_are_closed_to_others(tmp_path):
    restored = [tmp_path / "secret_key", tmp_path / "crescent.sqlite3"]
    for path in restored:
        path.write_text("restored\n")
        path.chmod(0o644)
    assert data_folder.secret_keys(tmp_path) == ["restored"]
    assert database(tmp_path)["NAME"] == restored[1]
    assert [stat.S_IMODE(path.stat().st_mode) for path in restored] == [0o600, 0o600]


def test_a_given_key_is_used_and_not_written_down(setenv, tmp_path):
    setenv("CRESCENT_SECRET_KEY", "k" * 50)
    assert data_folder.secret_keys(tmp_path) == ["k" * 50]
    assert not list(tmp_path.iterdir())


def test_a_database_url_gives_pooled_postgresql(setenv, tmp_path):
    setenv("DATABASE_URL", "postgresql://cards:p%40ss@db.example:6543/games?sslmode=require")
    setenv("CRESCENT_POOL_SIZE", "5")
    config = database(tmp_path)
    parts = [config[part] for part in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert parts == ["cards", "p@ss", "db.example", 6543, "games"]
    assert (config["OPTIONS"]["sslmode"], config["OPTIONS"]["pool"]["max_size"]) == ("require", 5)


def test_the_public_address_joins_the_allowed_hosts(setenv):
    setenv("CRESCENT_SITE_URL", " HTTPS://Cards.Example:8443/ ")
    setenv("CRESCENT_ALLOWED_HOSTS", "one.example, two.example")
    found = address()
    assert (found.url, found.is_https) == ("https://cards.example:8443", True)
    assert {"cards.example", "one.example", "two.example", "127.0.0.1"} <= set(found.hosts)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("", MailServer()),
        ("smtp://relay", MailServer("smtp", "relay", 25)),
        ("smtps://a%40b:c%2Fd@mail.example", MailServer("smtps", "mail.example", 465, "a@b", "c/d")),
        ("smtp+starttls://mail.example:2525", MailServer("smtp+starttls", "mail.example", 2525)),
    ],
)
def test_mail_urls(setenv, url, expected):
    setenv("CRESCENT_MAIL_URL", url)
    assert mail_server() == expected


def move_limits(folder):
    return bucket_limits({"moves": (1, 1.0)})


def login_limits(folder):
    return account_limits({"login": "60/m/ip"})


def test_a_variable_replaces_a_limit(setenv):
    setenv("CRESCENT_LIMIT_MOVES", "90, 0.5")
    setenv("CRESCENT_LIMIT_LOGIN", "5/10s/ip,100/d/ip")
    assert (move_limits(None), login_limits(None)) == ({"moves": (90, 0.5)}, {"login": "5/10s/ip,100/d/ip"})


REFUSED = {
    "DATABASE_URL": (
        database,
        [
            "hunter2",
            "sqlite://:memory:",
            "sqlite://",
            "mysql://u:hunter2@h/db",
            "postgres://u:hunter2@h",
            "postgres://u:hunter2/x@h/db",
        ],
    ),
    "CRESCENT_SECRET_KEY": (data_folder.secret_keys, ["hunter2"]),
    "CRESCENT_MAIL_URL": (lambda _: mail_server(), ["hunter2", "smtp://", "smtp://u:hunter2@h:port"]),
    "CRESCENT_SITE_URL": (
        lambda _: address(),
        ["cards.example", "ftp://cards.example", "https://cards.example/play", "https://cards.example:99999"],
    ),
    "CRESCENT_LIMIT_MOVES": (move_limits, ["30", "0,1", "5,0", "5,nan", "-5,1"]),
    "CRESCENT_LIMIT_LOGIN": (login_limits, ["60", "60/m/user", "60/y/ip"]),
    "CRESCENT_HSTS_PRELOAD": (lambda _: hsts(), ["always"]),
    "CRESCENT_GUEST_DAYS": (
        lambda _: variables.number("CRESCENT_GUEST_DAYS", 180, least=1, most=400),
        ["0", "401", "1.5", "²", "9" * 5000],
    ),
}


@pytest.mark.parametrize(
    ("name", "value"),
    [(name, value) for name, (_, values) in REFUSED.items() for value in values],
    ids=lambda text: text[:40],
)
def test_a_bad_value_is_refused_by_name_and_no_password_is_repeated(setenv, tmp_path, name, value):
    setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refusal:
        REFUSED[name][0](tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_the_manual_lists_exactly_the_variables_that_are_read(settings):
    source = "".join(path.read_text() for path in (ROOT / "crescent_site").rglob("*.py"))
    named_limits = [*settings.RATE_LIMITS, *settings.ACCOUNT_RATE_LIMITS]
    read = set(re.findall(r'variables\.\w+\(\s*"(\w+)"', source)) | set(map(variable_for, named_limits))
    assert set(re.findall(r"\| `(CRESCENT_\w+|DATABASE_URL)` \|", MANUAL)) == read


def test_preloading_needs_a_year_of_hsts(setenv):
    setenv("CRESCENT_HSTS_PRELOAD", "1")
    setenv("CRESCENT_HSTS_SECONDS", "300")
    with pytest.raises(ImproperlyConfigured, match="must be at least 31536000"):
        hsts()
