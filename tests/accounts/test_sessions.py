"""The quick reads of a session and its user keep Django's rules."""

from django.contrib.sessions.models import Session
from django.utils import timezone

from drivers.table import Table


def is_logged_in(client):
    return client.get("/accounts/").status_code == 200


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
