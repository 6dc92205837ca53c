import csv
import io
import json
import re
from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from accounts.models import Player, User
from drivers.table import Table, log_out
from games.models import Game, HintEntry, Review, ShareLink
from games.play.seen import note_win_shown
from games.player_data import csv_export, json_export
from games.rules import Record, RuleSet, deal, parse_moves, replay
from tests.support.histories import LOSS, UNFINISHED, WIN, store_game

LATE = datetime(2024, 6, 14, 23, 30, 0, 123456, tzinfo=UTC)


def download(client, url):
    response = client.get(url)
    assert response.streaming
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue()


def rows_of(client):
    return list(csv.DictReader(io.StringIO(download(client, "/data/games.csv").decode("utf-8-sig"))))


def everything_of(client):
    return json.loads(download(client, "/data/everything.json"))


def test_a_newcomer_gets_empty_files_and_nothing_is_stored(guest):
    assert rows_of(guest) == []
    assert (everything_of(guest)["account"], everything_of(guest)["games"]) == (None, [])
    assert not Player.objects.exists()


def test_a_guest_gets_their_own_games_and_no_others(guest):
    store_game(uuid4(), LOSS)
    game_id = Table(guest).play("g+").state["game"]
    assert [row["id"] for row in rows_of(guest)] == [game_id]
    assert [game["id"] for game in everything_of(guest)["games"]] == [game_id]


def test_the_sheet_has_a_row_a_game_in_the_players_zone(member, user):
    store_game(user.player_id, WIN, start=LATE)
    store_game(user.player_id, UNFINISHED)
    member.cookies["time_zone"] = "Asia/Tokyo"
    won, playing = rows_of(member)
    assert (won["started_at"], won["time_zone"]) == ("2024-06-15 08:30:00", "Asia/Tokyo")
    assert (won["status"], won["moves"], won["is_clean_win"]) == ("won", str(len(WIN)), "TRUE")
    assert (playing["status"], playing["ended_at"], playing["is_repeat"]) == ("playing", "", "TRUE")


def test_no_cell_can_be_taken_for_a_formula(member, user):
    User.objects.filter(pk=user.pk).update(username="@SUM+1", preferences={"time_zone": "=1+1"})
    store_game(user.player_id, WIN)
    (row,) = rows_of(member)
    assert all(cell[0].isalnum() for cell in [*row, *row.values()] if cell)


def test_the_archive_holds_everything(member, user):
    User.objects.filter(pk=user.pk).update(username='月"', preferences={"sound": True})
    game = store_game(user.player_id, "g+ r undo resign", start=LATE)
    HintEntry.objects.create(game=game, seq=1, kind="hint")
    Review.objects.create(game=game, finished_at=LATE, stage=0, mistake="build")
    link = ShareLink.objects.create(game=game)
    note_win_shown(user.player_id, Record(RuleSet.CLASSIC, 7, ()))

    everything = everything_of(member)
    assert (everything["format"], everything["version"]) == ("crescent-export", 1)
    assert (everything["account"]["username"], everything["preferences"]["sound"]) == ('月"', True)
    assert user.password not in json.dumps(everything)
    assert [(shown["rules"], shown["deal"]) for shown in everything["wins_shown"]] == [("classic", 7)]
    (exported,) = everything["games"]
    assert [entry["command"] for entry in exported["log"]] == ["g+", "r", "undo", "resign"]
    assert datetime.fromisoformat(exported["log"][0]["at"]) == LATE
    assert str(replay(deal(1), parse_moves(exported["line"]))) == exported["position"] == game.position
    assert (exported["hint_log"][0]["seq"], exported["review"]["mistake"]) == (1, "build")
    assert exported["share_link"]["path"] == link.get_absolute_url()


def test_batches_lose_and_repeat_nothing(member, user, monkeypatch):
    monkeypatch.setattr(csv_export, "ROWS_PER_CHUNK", 2)
    monkeypatch.setattr(json_export, "GAMES_PER_BATCH", 3)
    monkeypatch.setattr(json_export, "COMMANDS_PER_BATCH", 10)
    played = [LOSS, WIN, *[UNFINISHED] * 4, LOSS]
    ids = [str(store_game(user.player_id, commands).id) for commands in played]
    games = everything_of(member)["games"]
    assert [row["id"] for row in rows_of(member)] == [game["id"] for game in games] == ids
    assert [[entry["command"] for entry in game["log"]] for game in games] == played


def test_a_new_table_of_player_data_must_be_placed():
    """Add it to the archive, or to the second set if it only holds work in hand."""
    exported = {"User", "EmailAddress", "Game", "LogEntry", "SeenWin", "HintEntry", "Review", "ShareLink"}
    exported |= {"Slip", "Attempt", "PlayerRating", "Challenge", "ChallengeEntry"}
    not_the_players_own = {"Plan", "Job"}
    related = {
        model.__name__
        for model in apps.get_models()
        if any(field.related_model in (Player, User, Game) for field in model._meta.concrete_fields)
    }
    assert related == exported | not_the_players_own


@pytest.mark.parametrize("ending", ["expired", "logged out in another tab"])
def test_no_empty_export_is_saved_after_the_login_has_ended(member, ending):
    pages = member.get("/data/").text + member.get("/data/delete/").text
    links = re.findall(r'href="(/data/\w+\.[^"]+)"', pages)
    if ending == "expired":
        Session.objects.all().delete()
        links.insert(0, "/data/everything.json")
    else:
        log_out(member)
        member.get("/")
    assert len(links) >= 3
    for link in links:
        page = member.get(link, follow=True)
        assert page.redirect_chain == [("/accounts/login/?next=/data/", 302)]
        assert "Nothing was downloaded" in page.text
