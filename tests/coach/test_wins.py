"""Deals proven winnable, and "Show me a win"."""

import pytest

from drivers.coaching import DEAL, WIN, Answer, Pupil, easy_entry, work
from games.coach import knowledge
from games.models import SeenWin
from games.rules import deal


def ends_in_a_win(pupil):
    page = Answer(pupil.client.get(pupil.url("show-win"), {"move": 1000}))
    return (page.value("data-position") or "").endswith("/-" * 15)


def test_the_board_says_proven_winnable_only_of_a_catalogue_deal(guest):
    assert "Proven winnable" in Pupil(guest, "/").send("r").text
    assert "winnable" not in Pupil(guest).send("r").text


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_a_catalogue_deal_shows_its_win_with_no_worker(seated, rules):
    pupil = seated("r resign", deal=easy_entry(rules).deal, rules=rules)
    assert "Show me a win" in pupil.client.get(pupil.game.get_absolute_url()).text
    assert f"Deal {pupil.game.deal:,}: a way to win" in pupil.press("show-win").text
    assert pupil.press("show-win").value("data-position") == str(pupil.game.record.start)
    assert ends_in_a_win(pupil)
    assert SeenWin.objects.count() == 1


def test_looking_at_the_address_shows_and_stores_nothing(seated):
    pupil = seated("r resign", deal=easy_entry().deal)
    assert not ends_in_a_win(pupil)
    assert not SeenWin.objects.exists()


def test_an_unfinished_game_is_shown_no_win(seated):
    pupil = seated("r", deal=easy_entry().deal)
    seated("r resign", client=pupil.client, deal=easy_entry().deal).press("show-win")
    assert pupil.press("show-win").response.status_code == 422
    assert not ends_in_a_win(pupil)


def test_outside_the_catalogue_a_worker_finds_the_win_once_for_everyone(workers, seated):
    pupil = seated("r resign")
    assert "looking for a win" in pupil.press("show-win").text
    assert "HX-Refresh" not in pupil.look("show-win").response
    work("reviews")
    assert pupil.look("show-win").response["HX-Refresh"] == "true"
    assert ends_in_a_win(pupil)
    assert seated("r resign").press("show-win").value("data-position") == str(deal(DEAL))


def test_a_players_own_win_serves_when_no_other_is_known(seated):
    pupil = seated(WIN)
    pupil.press("show-win")
    assert ends_in_a_win(pupil)


def test_a_search_that_finds_nothing_says_so_and_can_be_tried_again(workers, seated, no_time):
    pupil = seated("r resign")
    pupil.press("show-win")
    work("reviews")
    page = pupil.client.get(pupil.url("show-win")).text
    assert "found no win in the time it had" in page
    assert "Search again" in page
    no_time.undo()
    pupil.press("show-win")
    work("reviews")
    assert ends_in_a_win(pupil)


def test_a_deal_proven_lost_has_no_win_to_show(seated):
    knowledge.store_loss(deal(DEAL))
    assert "proven lost" in seated("r resign").press("show-win").text


def test_with_no_worker_it_says_why_there_is_no_win(seated):
    assert "which is not running" in seated("r resign").press("show-win").text
    assert not SeenWin.objects.exists()
