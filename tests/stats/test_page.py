import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import Player
from games.management.demo import fill_history
from games.models import Review, Slip
from games.stats.page.parts import Part
from games.stats.page.terms import Term
from games.ui.wording import clock, hours_and_minutes
from tests.support.histories import LOSS, UNFINISHED, WIN, store_game


def text_of(client, **selection):
    return " ".join(strip_tags(client.get("/stats/", selection).text).split())


def review(game):
    Review.objects.create(game=game, finished_at=game.ended_at, stage=0, mistake="reshuffle")
    chances = {"before": 0.9, "after": 0.1, "better_chances": 0.9}
    Slip.objects.create(game=game, move=1, position=game.position, played="r", kind="short-sight", **chances)


def test_a_newcomer_is_invited_to_play_and_nothing_is_stored(guest):
    html = guest.get("/stats/").text
    assert "Play a deal" in html
    assert "<figure" not in html
    assert not Player.objects.exists()


@pytest.mark.parametrize("commands", [WIN, LOSS, UNFINISHED, ["g+", "resign"]], ids=lambda each: each[-1])
def test_one_game_draws_no_trend_and_no_nonsense(member, user, commands):
    store_game(user.player_id, commands)
    for part in ("", "all"):
        assert "chart-kind-line" not in member.get("/stats/", {"part": part}).text
        assert not re.search(r"\b(nan|none|inf|null)\b", text_of(member, part=part), re.IGNORECASE)


def test_a_first_loss_is_met_with_encouragement(member, user):
    words = "Your best so far is 9 of 104 cards home"
    store_game(user.player_id, ["g+", "resign"])
    assert words in text_of(member)
    assert words not in text_of(member, period="year")


def test_every_figure_opens_its_definition(member, user):
    store_game(user.player_id, WIN, level="easy")
    for _ in range(3):
        game = store_game(user.player_id, LOSS, deal=2, level="hard")
    store_game(user.player_id, UNFINISHED, deal=3)
    review(game)
    html = member.get("/stats/").text + member.get("/stats/?part=all").text
    anchors = {term.anchor for term in Term}
    assert set(re.findall(r'popovertarget="(about-[\w-]+)"', html)) == anchors
    assert set(re.findall(r'id="([\w-]+)" class="definition"', html)) == anchors


def test_records_link_to_their_replay(member, user):
    game = store_game(user.player_id, WIN)
    assert member.get("/stats/?part=records").text.count(f'href="/games/{game.id}/replay/"') == 1
    assert member.get("/stats/").text.count(f'href="/games/{game.id}/replay/">Review') == 1


def test_a_players_own_rate_is_exact_and_only_a_comparison_has_a_range(member, user):
    store_each(user, [(WIN, {"level": "gentle"})] * 5 + [(LOSS, {"level": "easy"})] * 3)
    assert "63% 5 of 8 won" in text_of(member)
    assert (
        "likely"
        not in text_of(member).partition("In detail")[0]
        + text_of(member, part="progress").partition("Back to")[0]
    )
    assert "Gentle100% (5 of 5, likely 57% to 100%)" in text_of(member, part="records")
    assert member.get("/stats.json", {"level": "gentle"}).json()["levels"]["gentle"]["won"] == 5


def test_the_json_and_opening_a_record_are_on_the_data_page(guest):
    for link in ('href="/stats.json"', "Open a record"):
        assert [url for url in ("/stats/", "/games/", "/data/") if link in guest.get(url).text] == ["/data/"]


def test_filters_narrow_the_page(member, user):
    store_game(user.player_id, WIN, start=timezone.now() - timedelta(days=20))
    store_game(user.player_id, LOSS, rules="classic")
    assert "1 of 2 won" in text_of(member)
    assert "0 of 1 won" in text_of(member, period="week")
    assert "1 of 1 won" in text_of(member, rules="standard")
    assert "No games match" in text_of(member, period="week", rules="standard")


@pytest.mark.parametrize("name", ["period", "rules", "level"])
@pytest.mark.parametrize("value", ["nonsense", "\0", "<b>"])
def test_a_bad_filter_is_named(guest, name, value):
    page, document = guest.get("/stats/", {name: value}), guest.get("/stats.json", {name: value})
    assert (page.status_code, document.status_code) == (400, 400)
    assert document.json()["errors"][name].startswith(f"{name} must be one of")
    assert f"{name} must be one of" in page.text


@pytest.mark.parametrize(
    "url",
    [
        "/stats/",
        "/stats/?period=year&rules=standard&level=easy",
        *(f"/stats/?part={part}" for part in Part),
        "/stats.json",
        "/daily/",
        "/data/",
        "/data/delete/",
        "/daily/calendar/",
        "/daily/2025-01-01/result/",
    ],
)
def test_queries_do_not_grow_with_the_history(member, user, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert member.get(url).status_code == 200
        return len(captured)

    for _ in range(3):
        review(store_game(user.player_id, LOSS, level="easy"))
    few = queries()
    fill_history(user.player_id, 60, logs=False, distinct=4)
    has_every_headline = url.startswith("/stats") and "part" not in url
    assert queries() == few <= (13 if has_every_headline else 8)


def store_each(user, games):
    start = timezone.now() - timedelta(days=100)
    return [
        store_game(user.player_id, commands, start=start + timedelta(days=day), **columns)
        for day, (commands, columns) in enumerate(games)
    ]


WON, LOST = (WIN, {}), (LOSS, {})
PATIENT_LOSS = ([*WIN[: WIN.index("r")], "resign"], {})


@pytest.mark.parametrize(
    ("headline", "games", "too_few"),
    [
        ("You are winning more", [LOST] * 20 + [WON] * 20, [LOST] * 20 + [WON, LOST, LOST, LOST] * 5),
        ("You are getting closer", [LOST] * 20 + [PATIENT_LOSS] * 20, [LOST] * 10 + [PATIENT_LOSS] * 15),
        ("Look again before you reshuffle", [LOST] * 8, [LOST] * 7),
        ("Your wins reshuffle later", [LOST, WON] * 8, [LOST] * 8 + [WON] * 2),
    ],
)
def test_a_lesson_speaks_only_on_enough_evidence(member, user, headline, games, too_few):
    store_each(user, too_few)
    assert headline not in text_of(member, part="all")
    user.player.games.all().delete()
    store_each(user, games)
    assert headline in text_of(member, part="all")


def test_reviews_show_where_games_turn(member, user):
    turns = [(1, "build"), (1, "build"), (1, "build"), (0, "reshuffle"), (None, "")]
    for game, (stage, mistake) in zip(store_each(user, [LOST] * 5), turns, strict=True):
        Review.objects.create(game=game, finished_at=timezone.now(), stage=stage, mistake=mistake)
    text = text_of(member, part="reviews")
    assert "Your losing move is most often a move between piles" in text
    assert "1 reshuffle</th><td>0</td><td>0</td><td>3</td>" in member.get("/stats/?part=reviews").text


def test_the_calendar_holds_a_year_at_most(member, user):
    for days in (0, 100, 800):
        store_game(user.player_id, LOSS, start=timezone.now() - timedelta(days=days, seconds=5), gaps=0)
    calendar = member.get("/stats/?part=calendar").context["opened"]["calendar"].calendar
    assert (len(calendar.months), calendar.summary) == (12, "2 days in these months")


def test_durations_read_as_clocks_do():
    assert [clock(ms) for ms in (999, 754_000, 3_723_000)] == ["0:00", "12:34", "1:02:03"]
    assert [hours_and_minutes(ms) for ms in (0, 3_723_000, 3_600_000_000)] == [
        "<1 min",
        "1 h 2 min",
        "1,000 h",
    ]
