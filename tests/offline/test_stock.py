"""What a device is told to cache."""

import re
from datetime import date, timedelta

from django.utils import timezone

from games import catalogue
from games.catalogue import Level
from games.models import Game
from games.offline.stock import SPARE_DEALS
from games.play.tickets import redeem_ticket
from games.rules import RuleSet

STOCK = "/offline/stock.json"


def game_at(address, user):
    game_id, ticket = re.fullmatch(r"/games/(.+)/\?ticket=(.+)", address).groups()
    return redeem_ticket(ticket, game_id, user.player_id)


def test_it_holds_new_deals_of_the_players_level_and_two_dailies_and_stores_nothing(member, user):
    user.preferences = {"rules": "classic", "level": "hard"}
    user.save()
    stock = member.get(STOCK).json()
    deals = {game_at(address, user).deal for address in stock["deals"]}
    assert len(deals) == SPARE_DEALS
    assert deals <= set(catalogue.deals(RuleSet.CLASSIC, Level.HARD))
    today = timezone.localdate()
    assert {
        date.fromisoformat(day): game_at(address, user).daily_date
        for day, address in stock["dailies"].items()
    } == {day: day for day in (today, today + timedelta(days=1))}
    assert not Game.objects.exists()


def test_it_holds_every_file_that_a_board_or_the_offline_page_names(guest):
    stock = guest.get(STOCK).json()
    for address in (stock["deals"][0], stock["fallback"]):
        named = set(re.findall(r'(?:href|src)="(/static/[^"#]+)', guest.get(address).text))
        assert len(named) > 5
        assert {name for name in named - set(stock["files"]) if not name.endswith(".png")} == set()


def test_a_device_is_topped_up_until_its_player_or_preferences_change(member, guest, user):
    held = {"edition": member.get(STOCK).json()["edition"], "deals": SPARE_DEALS - 1}
    more = member.get(STOCK, held).json()
    assert (more["edition"], len(more["deals"]), more["files"]) == (held["edition"], 1, [])

    user.preferences = {"layout": "rows"}
    user.save()
    for client in (member, guest):
        fresh = client.get(STOCK, held).json()
        assert fresh["edition"] != held["edition"]
        assert len(fresh["deals"]) == SPARE_DEALS
        assert fresh["files"]
