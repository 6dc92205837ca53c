import re
from datetime import UTC, datetime, timedelta
from html import unescape
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from drivers.stored_games import NOON, store_game
from drivers.table import Table, post
from drivers.vectors import winning_moves
from games.history.game_list import COLUMNS, PAGE_SIZE
from games.models import Game, Status
from games.replay.sharing import share


def listed(response):
    assert response.status_code == 200
    return re.findall(r'data-game-row="([^"]+)"', response.text)


def ids(*games):
    return [str(game.id) for game in games]


def link(response, pattern):
    found = re.search(pattern + r'[^>]*? href="([^"]+)"', response.text)
    return found and unescape(found[1])


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


@pytest.fixture
def games(user):
    def on_day(day, commands, **options):
        return store_game(user.player_id, commands, at=NOON + timedelta(days=day), **options)

    return {
        "won": on_day(0, winning_moves(), level="easy"),
        "lost": on_day(1, "r r undo resign", deal=2, rules="classic", level="hard"),
        "open": on_day(2, "r", deal=123_456_789, level=""),
        "practice": on_day(3, "g+ resign", is_practice=True, level="easy"),
    }


def test_a_row_holds_every_fact_of_its_game(member, user):
    store_game(user.player_id, "g+ r undo ie i- resign", level="hard")
    assert "Lost 10 Mar 2026 12:00 Deal 1 Standard · Hard 10 home 3 moves 0:10 0 reshuffles 1 undo" in words(
        member.get("/games/")
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "practice open lost won"),
        ("outcome=won", "won"),
        ("outcome=given-up", "lost"),
        ("outcome=playing", "open"),
        ("outcome=practice", "practice"),
        ("rules=classic", "lost"),
        ("level=easy", "practice won"),
        ("level=any", "open"),
        ("deal=%23123,456,789", "open"),
        ("from=2026-03-11&to=2026-03-12", "open lost"),
        ("rules=standard&to=2026-03-12&sort=date", "won open"),
        ("outcome=won&rules=classic", ""),
        ("outcome=&rules=&level=&from=&to=&deal=&sort=", "practice open lost won"),
    ],
)
def test_filters(member, games, query, expected):
    assert listed(member.get(f"/games/?{query}")) == ids(*(games[name] for name in expected.split()))


@pytest.mark.parametrize("column", COLUMNS, ids=lambda column: column.key)
def test_each_column_sorts_both_ways(member, games, column):
    by_id = {str(game.id): getattr(game, column.field) for game in games.values()}
    assert len(set(by_id.values())) > 1
    for sign in ("", "-"):
        values = [by_id[game_id] for game_id in listed(member.get(f"/games/?sort={sign}{column.key}"))]
        assert values == sorted(by_id.values(), reverse=bool(sign))


def test_dates_are_shown_and_filtered_in_the_players_zone(member, user):
    late = store_game(user.player_id, "g+", at=datetime(2026, 3, 10, 23, 30, tzinfo=UTC))
    member.cookies["time_zone"] = "Asia/Tokyo"
    assert "11 Mar 2026 08:30" in words(member.get("/games/"))
    assert listed(member.get("/games/?from=2026-03-11&to=2026-03-11")) == ids(late)
    assert listed(member.get("/games/?to=2026-03-10")) == []


def test_paging_keeps_filter_and_sort_and_loses_no_tied_game(member, user):
    wanted = [store_game(user.player_id, "r", rules="classic") for _ in range(2 * PAGE_SIZE + 3)]
    store_game(user.player_id, "r")
    url, seen = "/games/?rules=classic&sort=moves", []
    while url:
        assert "rules=classic&sort=moves" in url
        response = member.get(url)
        seen += listed(response)
        url = link(response, 'rel="next"')
    assert sorted(seen) == sorted(ids(*wanted))
    assert link(response, 'id="sort-moves"') == "/games/?rules=classic&sort=-moves"
    assert listed(member.get("/games/?rules=classic&sort=moves&page=99")) == listed(response)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("outcome=lost", "outcome: Choose one of: playing, won, given-up, practice."),
        ("rules=%00", "rules: Choose one of: standard, classic."),
        ("sort=steps", "sort: Choose one of: -date, date,"),
        ("from=2026-02-30", "from: Give a real date"),
        ("from=0001-01-01", "from: Ensure this value is greater than or equal to 1900-01-01."),
        ("to=9999-12-31", "to: Ensure this value is less than"),
        ("from=2026-03-02&to=2026-03-01", "to: The last day comes before the first."),
        ("deal=0", "is not a deal number"),
        ("page=0", "page: Ensure this value is greater than or equal to 1."),
        ("page=two", "page: Enter a whole number."),
    ],
)
def test_a_bad_parameter_is_named(member, games, query, cause):
    response = member.get(f"/games/?{query}")
    assert response.status_code == 400
    assert cause in words(response)
    assert "data-game-row" not in response.text


def test_only_the_players_own_games_are_listed(member, games):
    store_game(uuid4(), "g+")
    assert sorted(listed(member.get("/games/"))) == sorted(ids(*games.values()))


def test_a_newcomer_is_invited_and_nothing_is_stored(guest, settings):
    settings.GUEST_RETENTION_DAYS = 77
    page = words(guest.get("/games/"))
    assert "Your first game will appear here" in page
    assert "77 days" in page
    assert not Player.objects.exists()


def test_an_account_gets_no_guest_note(member, games):
    assert "as a guest" not in member.get("/games/").text


def test_playing_again_is_a_repeat_under_the_same_rules(guest):
    first = Table(guest, "/deal/2/?rules=classic").play("r resign").game
    (again,) = re.findall(r'href="([^"]+)"[^>]*>Play this deal again', guest.get("/games/").text)
    second = Table(guest, again).play("r").game
    assert (second.deal, second.rules, second.is_repeat) == (2, "classic", True)
    response = guest.get("/games/")
    assert listed(response) == ids(second, first)
    assert response.text.count("<em>Repeat</em>") == 1
    assert f'href="/games/{second.id}/"' in response.text


def test_playing_a_lost_daily_deal_again_is_still_that_days(guest):
    first = Table(guest, "/daily/").play("r resign").game
    (again,) = re.findall(r'href="([^"]+)"[^>]*>Play this deal again', guest.get("/games/").text)
    second = Table(guest, again).play("r").game
    assert first.daily_date
    assert (second.daily_date, second.deal, second.is_repeat) == (first.daily_date, first.deal, True)


def test_hints_and_a_link_are_marked(member, user):
    def marks():
        return re.findall(r'class="game-mark" role="img" aria-label="([^"]+)"', member.get("/games/").text)

    game = store_game(user.player_id, "g+ resign")
    assert marks() == []
    Game.objects.update(hints=2)
    share(game)
    assert marks() == ["Shared by a link", "With hints"]


def test_each_folded_filter_is_named_with_a_link_that_drops_it(member, games):
    page = member.get("/games/?outcome=won&level=any&deal=1234&from=2026-03-01&sort=time&page=2").text
    found = re.findall(r'href="([^"]+)"><span[^>]*>Remove the filter</span> ([^<]+) <', page)
    assert {text: unescape(url) for url, text in found} == {
        "Ungraded": "/games/?outcome=won&deal=1234&from=2026-03-01&sort=time",
        "Deal 1,234": "/games/?outcome=won&level=any&from=2026-03-01&sort=time",
        "From 1 Mar 2026": "/games/?outcome=won&level=any&deal=1234&sort=time",
    }


def test_a_practice_game_is_marked(member, games):
    assert member.get("/games/").text.count("<em>Practice</em>") == 1


def test_giving_up_asks_first_and_returns_to_the_same_list(member, games):
    (url,) = re.findall(r'href="([^"]+)" data-give-up', member.get("/games/?rules=standard&sort=date").text)
    game = games["open"]
    assert "Deal 123,456,789" in member.get(unescape(url)).text
    assert Game.objects.get(pk=game.pk).status == Status.PLAYING
    for _ in range(2):
        assert post(member, unescape(url)).url == "/games/?rules=standard&sort=date"
    assert list(game.log.values_list("command", flat=True)) == ["r", "resign"]


def test_a_stranger_cannot_give_up_a_game(guest, games):
    assert post(guest, f"/games/{games['open'].id}/give-up/").status_code == 404
    assert Game.objects.get(pk=games["open"].pk).status == Status.PLAYING


def test_queries_neither_grow_with_the_games_nor_read_their_lines(member, user, django_assert_num_queries):
    store_game(user.player_id, "g+")
    with CaptureQueriesContext(connection) as queries:
        member.get("/games/")
    count = len(queries)
    assert not any('"steps"' in query["sql"] for query in queries)
    for number in range(2, PAGE_SIZE + 5):
        store_game(user.player_id, "r resign" if number % 2 else "r", deal=number)
    with django_assert_num_queries(count):
        assert len(listed(member.get("/games/"))) == PAGE_SIZE
