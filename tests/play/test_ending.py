"""What the panel that ends a game says and offers."""

import re
from datetime import date

import pytest

from drivers.stored_games import store_game
from drivers.table import BoardPage, post
from drivers.vectors import winning_moves

pytestmark = pytest.mark.django_db
DAY = date(2026, 3, 10)


def panel_of(client, commands, **fields):
    player_id = re.search(r'name="player" value="(\w+)"', client.get("/deal/1/").text)[1]
    page = client.get(store_game(player_id, commands, **fields).get_absolute_url()).text
    return re.search(r'<dialog id="ending".*?</dialog>', page, re.DOTALL)[0]


def actions(panel):
    labels = re.findall(r"<(?:a|button) [^>]*>(?:<svg.*?</svg>)?\s*([^<]*)", panel)
    return [label for label in labels if label]


@pytest.mark.parametrize("daily_date", [None, DAY])
@pytest.mark.parametrize("won", [True, False])
@pytest.mark.parametrize("client_name", ["guest", "member"])
def test_it_has_one_main_action_and_at_most_three_others(request, client_name, won, daily_date):
    commands = winning_moves() if won else "g+ resign"
    panel = panel_of(request.getfixturevalue(client_name), commands, daily_date=daily_date)
    assert panel.count("button primary") == 1
    assert 3 <= len(actions(panel)) <= 4
    assert not (won and "Show me a win" in panel)


def test_a_loss_leads_to_the_next_deal_and_to_the_review(guest):
    assert actions(panel_of(guest, "g+ resign"))[:3] == ["Next deal", "Review", "Play this deal again"]


@pytest.mark.parametrize(
    ("level", "last", "offer"),
    [("gentle", "won", "Try easy deals"), ("easy", "given-up", "Try gentle deals")],
)
def test_the_third_like_result_offers_another_level(guest, level, last, offer):
    post(guest, "/games/new/", {"level": level})
    panels = [panel_of(guest, "r resign", level=level, status=last, deal=deal) for deal in (1, 2, 3)]
    assert [offer in panel for panel in panels] == [False, False, True]
    assert len(actions(panels[-1])) == 4


def test_it_says_when_its_figures_are_those_of_an_earlier_line(guest):
    assert "best try" not in panel_of(guest, "g+ resign")
    panel = panel_of(guest, "g+ undo resign")
    assert "Your best try brought 9 of the 104 cards home." in panel
    assert "These are its moves and reshuffles." in panel


@pytest.mark.parametrize(("is_timed", "time"), [(True, "<dd>0:02</dd>"), (False, "Not timed")])
def test_it_shows_only_a_time_that_can_be_believed(guest, is_timed, time):
    assert time in panel_of(guest, "g+ resign", is_timed=is_timed)


def test_a_classic_game_is_followed_by_another(guest):
    panel = panel_of(guest, "g+ resign", rules="classic")
    form = panel[panel.index('action="/games/new/"') :]
    answer = guest.post("/games/new/", dict(re.findall(r'name="(\w+)" value="(.*?)"', form)), follow=True)
    assert BoardPage(answer.text).state["position"].startswith("classic")
