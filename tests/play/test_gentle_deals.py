"""Gentle deals on the site: who gets them, which comes next, and what they are called."""

import re
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest
from django.http import HttpResponse
from django.urls import reverse

from accounts.preferences import Preferences
from accounts.visitors import GUEST_COOKIE
from drivers.table import Table, post, sign_up
from games import catalogue
from games.models import Game, Status
from games.play.dealing import level_offer, next_deal, spare_deals
from games.rules import RuleSet

pytestmark = pytest.mark.django_db
GENTLE_17 = 1_000_000_017


def store_results(user, results, level="gentle", **columns):
    """A letter a game, oldest first: W is won and L is lost."""
    for result in results:
        at = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=Game.objects.count())
        Game.objects.create(
            **dict.fromkeys(("started_at", "last_played_at", "ended_at", "moves_refilled_at"), at),
            **{"rules": "standard", "deal": 1} | columns,
            player_id=user.player_id,
            level=level,
            status=Status.WON if result == "W" else Status.GIVEN_UP,
        )


@pytest.mark.parametrize(
    ("results", "step"),
    [("", 0), ("LL", 0), ("W", 1), ("WWWL", 1), ("LLLWW", 2), ("W" * 9, 4), ("W" * 9 + "L", 2)],
)
@pytest.mark.parametrize("rules", RuleSet)
def test_the_next_deal_follows_the_results(user, rules, results, step):
    store_results(user, results, rules=rules)
    store_results(user, "WW", level="easy", rules=rules)
    store_results(user, "WW", is_repeat=True, rules=rules)
    assert catalogue.gentle_steps(rules)[next_deal(user.player_id, rules, "gentle")] == step


def test_spare_deals_cover_the_steps_that_the_next_results_lead_to(user):
    store_results(user, "WW")
    spares = spare_deals(user.player_id, RuleSet.STANDARD, "gentle", 5)
    assert [catalogue.gentle_steps(RuleSet.STANDARD)[number] for number in spares] == [2, 3, 0, 4, 1]


@pytest.mark.parametrize(
    ("current", "results", "columns", "offered"),
    [
        ("gentle", "LWWW", {"hints": 2}, "easy"),
        ("gentle", "WW", {}, None),
        ("gentle", "LLL", {}, None),
        ("easy", "WWW", {}, "medium"),
        ("easy", "WWW", {"hints": 1}, None),
        ("easy", "WWW", {"is_repeat": True}, None),
        ("easy", "WWW", {"rules": "classic"}, None),
        ("easy", "WWW", {"level": "gentle"}, None),
        ("easy", "WWLW", {}, None),
        ("easy", "WLLL", {}, "gentle"),
        ("easy", "LLL", {"daily_date": "2026-01-01"}, None),
        ("hard", "LLL", {}, "medium"),
        ("hard", "WWW", {}, None),
        ("any", "LLL", {"level": ""}, None),
    ],
)
def test_another_level_is_offered_only_when_results_call_for_it(user, current, results, columns, offered):
    store_results(user, results, **{"level": current} | columns)
    offer = level_offer(user.player_id, Preferences(level=current))
    assert (offer and offer.level) == offered


def as_before_the_upgrade(client):
    """Give the client the guest cookie that release 1.1.0 wrote."""
    response = HttpResponse()
    response.set_signed_cookie(GUEST_COOKIE, UUID(client.cookies[GUEST_COOKIE].value.partition(":")[0]).hex)
    client.cookies.update(response.cookies)


def next_level(client):
    return Table(client, "/").play("r resign").game.level


def test_a_guest_who_played_before_the_upgrade_keeps_easy_until_they_choose(guest):
    Table(guest).play("r resign")
    as_before_the_upgrade(guest)
    assert [next_level(guest), next_level(guest)] == ["easy", "easy"]
    post(guest, "/games/new/", {"level": "gentle"})
    assert next_level(guest) == "gentle"
    assert len(set(Game.objects.values_list("player"))) == 1


def test_such_a_guest_keeps_easy_on_signing_up(guest):
    Table(guest).play("r resign")
    as_before_the_upgrade(guest)
    sign_up(guest, "newcomer")
    assert next_level(guest) == "easy"


@pytest.mark.parametrize(("chosen", "kept"), [({}, "gentle"), ({"level": "hard"}, "hard")])
def test_a_guest_who_only_looked_before_the_upgrade_is_not_moved_to_easy(guest, chosen, kept):
    guest.get("/")
    post(guest, "/games/new/", chosen)
    as_before_the_upgrade(guest)
    assert [next_level(guest), next_level(guest)] == [kept, kept]


def test_a_gentle_deal_works_wherever_a_deal_does_under_its_own_name(member):
    line = catalogue.lookup(RuleSet.STANDARD, GENTLE_17).line
    url = post(member, "/games/new/", {"deal": "Gentle deal 17"}).url
    game = Table(member, url).play(" ".join(map(str, line))).game
    assert (game.deal, game.level, game.status) == (GENTLE_17, "gentle", "won")

    own = game.get_absolute_url()
    record = member.get(reverse("record", args=[game.id])).text
    assert f"Deal: {GENTLE_17}" in record
    lost = Table(member, url).play("r resign").game.get_absolute_url()
    pages = [
        url,
        own,
        own + "replay/",
        own + "challenge/",
        lost + "replay/",
        "/stats/",
        "/games/?level=gentle",
    ]
    for page in [*pages, f"/games/?deal={GENTLE_17}"]:
        html = member.get(page).text
        assert "Gentle deal 17" in html, page
        assert not re.search(r"1,000,000,017|[Dd]eal 1000000017", html), page


def test_a_deal_number_is_read_as_the_players_language_writes_it(guest):
    post(guest, "/preferences/", {"language": "de"})
    assert post(guest, "/games/new/", {"deal": "1.000.000.017"}).url == f"/deal/{GENTLE_17}/"
