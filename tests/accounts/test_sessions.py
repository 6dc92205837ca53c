"""Who stays logged in."""

from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone

from drivers.table import Table


def is_logged_in(client):
    return client.get("/accounts/").status_code == 200


def test_a_login_from_release_1_0_0_or_1_1_0_is_migrated(client, user, monkeypatch):
    migration = import_module("accounts.migrations.0004_move_login_backend")
    monkeypatch.setattr(migration, "BATCH", 1)
    login = {
        "_auth_user_id": str(user.pk),
        "_auth_user_backend": "accounts.sessions.AuthenticationBackend",
        "_auth_user_hash": user.get_session_auth_hash(),
    }
    data = signing.dumps(login, salt="django.contrib.sessions.SessionStore", compress=True)
    for key, stored in {"a" * 32: "signed with another key", "b" * 32: data}.items():
        Session.objects.create(
            session_key=key, session_data=stored, expire_date=timezone.now() + timedelta(1)
        )
    migration.rename_backend(apps, None)
    client.cookies["sessionid"] = "b" * 32
    assert is_logged_in(client)


def test_an_expired_session_is_logged_out(member):
    assert is_logged_in(member)
    Session.objects.update(expire_date=timezone.now())
    assert not is_logged_in(member)


def test_an_inactive_user_is_logged_out(member, user):
    user.is_active = False
    user.save()
    assert not is_logged_in(member)


def test_a_deleted_user_is_logged_out(member, user):
    user.delete()
    assert not is_logged_in(member)


def test_a_move_reads_three_rows_and_writes_two(member, django_assert_max_num_queries):
    table = Table(member).play("g+")
    with django_assert_max_num_queries(7) as captured:
        table.play("ie")
    verbs = [query["sql"].split()[0] for query in captured if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", "SELECT", "SELECT", "UPDATE", "INSERT"]
