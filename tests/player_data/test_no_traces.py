"""After a deletion, no table holds anything of the player."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.db import connection

from accounts import receivers
from accounts.models import User
from drivers.table import PASSWORD, Table, post
from games.coach.jobs import Priority, start_job
from games.models import JobKind
from tests.support.accounts import logged_in_as, try_password

NAME, ADDRESS = "selene", "moon@example.org"


def everything_stored():
    with connection.cursor() as cursor:
        rows = []
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return repr([rows, [session.get_decoded() for session in Session.objects.all()]]).replace("-", "")


@pytest.mark.parametrize("by", ["the player", "staff"])
def test_nothing_remains(by, member, user, new_browser, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(receivers, "SESSIONS_PER_QUERY", 1)
    leaver = User.objects.create_user(NAME, ADDRESS, PASSWORD)
    EmailAddress.objects.create(user=leaver, email=ADDRESS, verified=True)
    laptop, phone = new_browser(), new_browser()
    try_password(laptop, PASSWORD, NAME)
    try_password(phone, PASSWORD, ADDRESS)
    game = Table(laptop).play("g+").game
    job = start_job(game, JobKind.POSITION, Priority.BACKGROUND)
    LogEntry.objects.log_actions(user.pk, [leaver], CHANGE)
    marks = [
        NAME,
        ADDRESS,
        leaver.player_id.hex,
        game.id.hex,
        job.task_id.hex,
        f"'_auth_user_id': '{leaver.pk}'",
    ]
    assert all(mark in everything_stored() for mark in marks)

    with django_capture_on_commit_callbacks(execute=True):
        if by == "staff":
            leaver.delete()
        else:
            post(laptop, "/data/delete/", {"password": PASSWORD})

    assert [mark for mark in marks if mark in everything_stored()] == []
    assert logged_in_as(member) == "player"
