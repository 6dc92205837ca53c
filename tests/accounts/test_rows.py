"""The quick reads and writes agree with the ORM's, field by field."""

from uuid import uuid4

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.rows import find_row, insert_row, update_row
from drivers.stored_games import store_game
from games.models import Game, LogEntry


def typed_values(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


def test_a_found_row_is_the_one_that_the_orm_gives(member, user):
    store_game(user.player_id, "g+ r resign")
    Game.objects.update(daily_date=timezone.localdate(), is_repeat=True)
    for model in (Session, User, Game):
        expected = model.objects.get()
        found = find_row(model, **{model._meta.pk.name: expected.pk})
        assert typed_values(found) == typed_values(expected)
        assert vars(found._state) == vars(expected._state)


def test_every_column_must_match(user):
    game = store_game(user.player_id, "g+")
    assert find_row(Game, id=game.id, player_id=user.player_id) == game
    assert find_row(Game, id=game.id, player_id=uuid4()) is None


def test_an_update_writes_the_named_fields_of_one_row(user):
    game, other = (Game.objects.get(pk=store_game(user.player_id, "g+").pk) for _ in range(2))
    game.ended_at, game.reshuffle_marks, game.hints = timezone.now(), [[9, True]], 7
    update_row(game, ["ended_at", "reshuffle_marks"])
    assert typed_values(Game.objects.get(pk=game.pk)) == typed_values(game) | {"hints": (int, 0)}
    assert typed_values(Game.objects.get(pk=other.pk)) == typed_values(other)


def test_an_inserted_row_reads_back_the_same(user):
    game, now = store_game(user.player_id, "g+"), timezone.now()
    insert_row(LogEntry(game_id=game.id, seq=1, command="undo", at=now))
    assert game.log.values_list("command", "at").get(seq=1) == ("undo", now)
