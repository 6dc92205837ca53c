"""The playing page as the server draws it, and as it works without scripts."""

import re
from pathlib import Path

import pytest

from drivers.table import Table, post
from drivers.vectors import winning_moves
from games.models import Game


def spot(html, name):
    return re.search(rf'<button[^>]* data-(?:pile|foundation)="{re.escape(name)}"', html)[0]


def test_picking_a_card_up_turns_the_other_spots_into_its_moves(guest):
    html = guest.get("/deal/1/", {"pick": "g"}).text
    assert 'aria-pressed="true"' in spot(html, "g")
    assert 'form="move-form" name="move" value="g+" data-target' in spot(html, "S+")
    assert 'value="ga"' in spot(html, "a")
    assert html.count("data-target") == 1
    assert not Game.objects.exists()


@pytest.mark.parametrize("pick", ["", "z", "ab", "S+", "\0", '"><script>'])
def test_anything_else_picks_nothing_up(guest, pick):
    html = guest.get("/deal/1/", {"pick": pick}).text
    assert html.count('name="pick"') == 24


def test_a_classic_foundation_can_be_picked_up(guest):
    html = guest.get("/deal/1/", {"rules": "classic", "pick": "H+"}).text
    assert 'value="xh-"' in spot(html, "H-")


def test_a_game_is_finished_through_the_buttons_alone(guest):
    table = Table(guest).play(winning_moves()[:-3])
    for move in winning_moves()[-3:]:
        html = guest.get(table.game.get_absolute_url(), {"pick": move[0]}).text
        assert f'value="{move}" data-target' in html
        table.send(move, seq=re.search(r'name="seq" value="(\d+)"', html)[1], htmx=False)
    assert "You won!" in guest.get(table.game.get_absolute_url()).text


def test_the_page_follows_the_players_preferences(guest):
    post(guest, "/preferences/", {"layout": "rows", "aids": "false", "clock": "false", "sound": "true"})
    html = guest.get("/deal/1/").text
    stage = re.search(r'<div\s+id="game".*?>', html, re.DOTALL)[0]
    assert re.findall(r"data-(?:layout=\S+|aids|sound)", stage) == ['data-layout="rows"', "data-sound"]
    assert re.search(r'<b id="clock"[^>]* hidden>', html)


def test_a_deal_may_be_indexed_and_a_players_game_may_not(guest):
    assert "noindex" not in guest.get("/deal/1/").text
    assert "noindex" in guest.get(Table(guest).play("g+").game.get_absolute_url()).text


def test_every_style_that_ios_needs_prefixed_is():
    sheets = [*Path("crescent_site/static").rglob("*.css"), *Path("games/static").rglob("*.css")]
    styles = "".join(sheet.read_text() for sheet in sheets)
    for name in ("text-size-adjust", "user-select"):
        assert styles.count(f" -webkit-{name}:") == styles.count(f" {name}:") > 0
