from datetime import UTC, date, datetime, time, timedelta

from drivers.table import Table
from games import catalogue
from games.coming_back.reasons import what_was_good
from games.rules import RuleSet
from tests.support.histories import daily_win, set_clock, store_game

TODAY = date(2026, 6, 15)


def test_the_board_tells_of_a_streak_and_of_todays_deal_until_the_first_move(member, user, monkeypatch):
    set_clock(monkeypatch, datetime.combine(TODAY, time(12), UTC))
    assert "streak" not in member.get("/").text
    for back in (1, 2):
        day = TODAY - timedelta(back)
        store_game(user.player_id, daily_win(day), daily=day, start=datetime.combine(day, time(9), UTC))

    page = member.get("/").text
    assert "Your daily streak is 2 days." in page
    assert "Today’s deal is waiting." in page
    assert "streak" not in Table(member, "/").send("r").text

    store_game(user.player_id, daily_win(TODAY), daily=TODAY)
    page = member.get("/").text
    assert "Your daily streak is 3 days." in page
    assert "is waiting" not in page


def test_todays_deal_is_named_once_a_streak_has_lapsed_but_never_to_a_newcomer(member, user, monkeypatch):
    set_clock(monkeypatch, datetime.combine(TODAY, time(12), UTC))
    assert "is waiting" not in member.get("/").text
    day = TODAY - timedelta(3)
    store_game(user.player_id, daily_win(day), daily=day, start=datetime.combine(day, time(9), UTC))
    page = member.get("/").text
    assert "Today’s deal is waiting." in page
    assert "streak" not in page
    assert 'id="reminder"' not in member.get("/daily/").text


def test_a_win_says_what_was_special_about_it_at_the_time(member, user):
    def win(index, seconds_a_move, **columns):
        deal = catalogue.deals(RuleSet.STANDARD, catalogue.Level.EASY)[index]
        line = catalogue.lookup(RuleSet.STANDARD, deal).line
        start = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=user.player.games.count())
        return store_game(user.player_id, line, deal=deal, gaps=seconds_a_move, start=start, **columns)

    first, slower, quicker, repeat = win(0, 3), win(1, 9), win(2, 1, moves=500), win(0, 0.1, moves=96)
    matched = "You matched the shortest win that we know."
    assert what_was_good(first) == ["This is your first win.", matched]
    assert len(what_was_good(slower)) == 1
    assert what_was_good(quicker)[0].startswith("This is your best time. It was ")
    assert what_was_good(quicker)[1] == f"The shortest win that we know takes {quicker.depth} moves."
    assert what_was_good(repeat) == ["That is shorter than any win that we knew."]
    assert "This is your first win." in member.get(first.get_absolute_url()).text
    assert what_was_good(win(3, 0.1, is_practice=True)) == []


def test_a_gentle_win_is_not_measured_against_the_known_one(user):
    deal = catalogue.deals(RuleSet.STANDARD, catalogue.Level.GENTLE)[0]
    game = store_game(user.player_id, catalogue.lookup(RuleSet.STANDARD, deal).line, deal=deal, moves=96)
    assert what_was_good(game) == ["This is your first win."]


def test_a_loss_says_the_best_thing_that_is_true(member, user):
    def lose(cards_home):
        start = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=user.player.games.count())
        return store_game(user.player_id, ["r", "resign"], start=start, cards_home=cards_home)

    games = [lose(home) for home in (20, 100, 95, 80, 60, 30, 8)]
    assert list(map(what_was_good, games)) == [
        [],
        ["Your furthest yet!"],
        ["So close!"],
        ["You came closer than usual."],
        ["You got more than halfway."],
        [],
        [],
    ]
    assert "Your furthest yet!" in member.get(games[1].get_absolute_url()).text
