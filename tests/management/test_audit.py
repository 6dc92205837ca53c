from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db.models import F

from drivers.stored_games import store_game
from drivers.table import Table, post
from drivers.vectors import winning_moves
from games.management import audit
from games.management.audit import audit_games
from games.models import Game, LogEntry


def problems():
    return {result.game_id: "; ".join(result.problems) for result in audit_games() if result.problems}


def test_games_played_in_every_way_agree_with_their_logs(guest, capsys):
    store_game(uuid4(), winning_moves(), seconds=(1.0005, 900))
    Table(guest).play("g+ r undo redo undo:2 g+ ie restart g+ resign")
    Table(guest, "/deal/2/?rules=classic").play("r")
    practice = post(guest, "/games/practice/", {"rules": "standard", "deal": 1, "moves": "g+ r"})
    Table(guest, practice["Location"]).play("r undo")
    call_command("audit")
    assert capsys.readouterr().out == "Games replayed: 4. Disagreeing with their log: 0.\n"


def change_row(**fields):
    return lambda game: Game.objects.filter(pk=game.pk).update(**fields)


def change_log(seq, **fields):
    entry = LogEntry.objects.filter(seq=seq)
    return lambda game: (
        entry.filter(game=game).update(**fields) if fields else entry.filter(game=game).delete()
    )


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (change_row(status="won"), "status is won but the log gives playing"),
        (change_row(cards_home=50), "cards_home is 50 but the log gives 10"),
        (change_row(elapsed_ms=1), "elapsed_ms is 1 but the log gives 4000"),
        (change_row(position="rubbish"), "position is rubbish"),
        (change_row(rules="chess"), "its row cannot be read"),
        (change_row(deal=0), "its row cannot be read"),
        (change_log(1), "command 1 is missing"),
        (change_log(2), "seq is 3 but the log gives 2"),
        (change_log(1, command="a+"), "command 1 ('a+') cannot be played"),
        (change_log(1, command="?"), "command 1 ('?') cannot be played"),
        (change_log(2, at=F("at") + timedelta(seconds=1)), "last_played_at is"),
    ],
)
def test_only_the_damaged_game_is_reported(db, monkeypatch, damage, report):
    monkeypatch.setattr(audit, "BATCH", 2)
    games = [store_game(uuid4(), "g+ ie i-") for _ in range(5)]
    last = max(games, key=lambda game: game.id)
    damage(last)
    ((game_id, found),) = problems().items()
    assert game_id == last.id
    assert report in found


def test_the_command_names_the_game_exits_1_and_mends_nothing(db, capsys):
    game = store_game(uuid4(), "g+")
    change_row(undos=7)(game)
    with pytest.raises(SystemExit, match="1"):
        call_command("audit")
    assert f"{game.id}: undos is 7 but the log gives 0\n" in capsys.readouterr().out
    assert Game.objects.get().undos == 7


def test_a_move_made_during_the_audit_is_no_disagreement(guest, monkeypatch):
    table, moves, logs_of = Table(guest).play("g+"), ["ie"], audit._logs_of

    def after_a_move(games):
        table.play([moves.pop()] if moves else [])
        return logs_of(games)

    monkeypatch.setattr(audit, "_logs_of", after_a_move)
    assert (problems(), table.seq) == ({}, 2)
