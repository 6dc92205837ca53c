"""The plain SQL of a move reads and writes what the ORM does."""

from uuid import uuid4

from accounts import rows
from accounts.models import User
from drivers.table import Table
from games.models import Game


def values(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_row_reads_as_through_the_orm(member, user):
    game = Table(member).play("g+ r").game
    assert game.reshuffle_marks
    assert repr(values(rows.read_row(Game, id=game.id))) == repr(values(Game.objects.get()))
    assert repr(values(rows.read_row(User, id=user.id))) == repr(values(User.objects.get()))
    assert rows.read_row(Game, id=game.id, player_id=uuid4()) is None


def test_only_a_row_that_matches_is_updated(user):
    changes = {"preferences": {"sound": False}, "last_login": None}
    assert not rows.update_row(User, changes, id=user.id, is_staff=True)
    assert User.objects.get().preferences == {}
    assert rows.update_row(User, changes, id=user.id, is_staff=False)
    assert User.objects.get().preferences == {"sound": False}
