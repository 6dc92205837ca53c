"""A challenge from its link to its comparison, and what becomes of it."""

import json
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection

from drivers.stored_games import store_game
from drivers.table import Table, log_in, post, sign_up
from drivers.vectors import winning_moves
from games.challenges import entries
from games.challenges.comparison import Comparison, target, verdict
from games.models import Challenge, ChallengeEntry, Game, SeenWin


@pytest.fixture
def won(user):
    return store_game(user.player_id, winning_moves())


@pytest.fixture
def link(member, won):
    post(member, f"/games/{won.id}/challenge/", {"name": "Luna"})
    return won.challenge.get_absolute_url()


def play(browser, link, commands, name=""):
    return Table(browser, post(browser, link, {"name": name}).url).play(commands)


def export(browser):
    return json.loads(browser.get("/data/everything.json").getvalue())


def test_a_friend_sees_nothing_until_they_finish_and_then_both_see_both(member, guest, won, link):
    invitation = guest.get(link)
    assert "Luna</bdi> challenges you" in invitation.text
    table = play(guest, link, "g+ ie", "Sol")
    assert (table.game.deal, table.game.is_repeat, SeenWin.objects.count()) == (1, False, 0)
    assert "comparison" not in guest.get(link).context
    assert "1 friend is playing it now." in member.get(link, follow=True).text

    table.play("resign")

    assert f'href="{link}">Compare your results' in guest.get(table.game.get_absolute_url()).text
    theirs, senders = guest.get(link), member.get(link, follow=True)
    assert ("Cards home", "9", "104") in theirs.context["comparison"].rows
    assert "You won it, and your friend did not." in senders.text
    assert "Your friend won it, and you did not." in theirs.text
    assert "Sol" in senders.text
    assert str(won.id) not in invitation.text + theirs.text
    for browser in (member, guest):
        assert f'href="{link}"' in browser.get("/games/").text


def test_friends_do_not_see_each_other_and_no_username_shows(member, guest, new_browser, won):
    post(member, f"/games/{won.id}/challenge/")
    link, other = won.challenge.get_absolute_url(), new_browser()
    sign_up(other, "selene")
    play(guest, link, "r resign", "Orion")
    play(other, link, "g+ resign")
    assert "Orion" not in other.get(link).text
    page = member.get(f"/games/{won.id}/challenge/", {"with": ChallengeEntry.objects.get(name="Orion").pk})
    assert page.context["comparison"].other_name == "Orion"
    assert "selene" not in page.text


def test_a_name_is_short_and_stays_text(member, guest, link):
    for name, cause in [("x" * 25, "at most 24"), ("a\u202eb", "invisible control characters")]:
        refused = post(guest, link, {"name": name})
        assert (refused.status_code, cause in refused.text) == (400, True)
    play(guest, link, "r resign", '<img src=x>"')
    page = member.get(link, follow=True).text
    assert "&lt;img src=x&gt;&quot;" in page
    assert "<img src=x" not in page


def test_every_form_is_safe_to_send_twice_and_from_a_stale_page(member, guest, won, link):
    send, token = f"/games/{won.id}/challenge/", won.challenge.token
    post(member, send, {"name": "Luna"})
    first, second = (post(guest, link).url.partition("?")[0] for _ in range(2))
    assert (first, Challenge.objects.get().token) == (second, token)
    play(guest, link, "r resign")

    post(member, send + "revoke/", {"token": token})
    assert {guest.get(link).status_code, post(guest, link).status_code} == {404}
    assert Game.objects.count() == 2
    post(member, send)
    assert "already been revoked" in post(member, send + "revoke/", {"token": token}, follow=True).text
    assert Challenge.objects.get().token != token


def test_only_a_finished_whole_game_can_be_a_challenge(member, user):
    for game in (store_game(user.player_id, "g+"), store_game(user.player_id, "r resign", is_practice=True)):
        assert post(member, f"/games/{game.id}/challenge/").status_code == 422


def test_only_those_who_play_fill_a_challenge(guest, new_browser, link, monkeypatch):
    monkeypatch.setattr(entries, "MOST_PLAYERS", 1)
    assert [post(new_browser(), link).status_code for _ in range(2)] == [302, 302]
    play(guest, link, "r")
    assert [post(each, link).status_code for each in (new_browser(), guest)] == [409, 302]


def test_a_copied_address_lets_no_stranger_play_under_the_takers_name(guest, new_browser, link):
    address, stranger = post(guest, link, {"name": "Sol"}).url, new_browser()
    table, forged = Table(guest, address), Table(stranger)
    forged.action, forged.hidden["ticket"] = table.action, table.hidden["ticket"]
    assert (stranger.get(address).status_code, forged.send("r").status_code) == (404, 404)
    sign_up(guest, "selene")
    assert Table(guest, address).play("r").game.is_challenge


def test_the_target_is_named_in_the_invitation_and_on_the_board(guest, won, link):
    words = f"To beat: a win in {won.elapsed_ms // 60_000}:{won.elapsed_ms // 1000 % 60:02}"
    address = post(guest, link).url
    pages = [guest.get(link), guest.get(address), Table(guest, address).send("r")]
    assert all(words in page.text for page in pages)
    assert "To beat" not in Table(guest).send("r").text


def test_a_time_that_cannot_be_believed_is_no_target_and_beats_nobody(won, user):
    instant = store_game(user.player_id, winning_moves(), seconds=[0])
    assert {verdict(instant, won), verdict(won, instant)} == {"You both won."}
    assert target(instant) == "To match: a win"
    assert target(store_game(user.player_id, "g+ resign")) == "To beat: 9 cards home"
    quick = store_game(user.player_id, winning_moves(), seconds=[1])
    assert verdict(quick, won) == "You both won, and you were faster."


def test_the_sender_hears_of_a_result_until_they_have_looked(member, guest, link):
    table = play(guest, link, "r", "Sol")
    assert "challenge-news" not in member.get("/").text
    table.play("resign")
    assert "Sol</bdi> has finished your challenge." in member.get("/").text
    assert "New result" in member.get("/games/").text
    member.get(link, follow=True)
    assert "challenge-news" not in member.get("/").text + guest.get("/").text


@pytest.mark.parametrize("by_sender", [True, False])
def test_either_can_offer_a_rematch(member, guest, new_browser, link, by_sender):
    play(guest, link, "r resign", "Sol")
    first, second, name = (member, guest, "Luna") if by_sender else (guest, member, "Sol")
    form = {"with": ChallengeEntry.objects.get().pk}
    address = post(first, f"{link}rematch/", form).url
    table = Table(first, address)
    assert Table(first, post(first, f"{link}rematch/", form).url).state == table.state
    assert second.get(address).status_code == 404
    assert post(new_browser(), f"{link}rematch/", form).url == link

    game = table.play("r resign").game
    assert (game.deal != 1, game.is_repeat) == (True, False)
    assert f"{name}</bdi> offers you a rematch." in second.get("/").text
    rematch = game.challenge.get_absolute_url()
    assert f'action="{rematch}"' in second.get(link, follow=True).text
    assert "challenge-news" not in second.get("/").text

    assert play(second, rematch, "r resign").game.deal == game.deal
    assert "has finished your challenge." in first.get("/").text


def test_there_is_no_rematch_before_the_friend_has_finished(guest, link):
    play(guest, link, "r")
    assert post(guest, f"{link}rematch/").url == link


def test_the_migration_frees_an_entry_that_a_stranger_played(guest, new_browser, link):
    own = play(guest, link, "r").game
    post(new_browser(), link)
    taken = ChallengeEntry.objects.exclude(game_id=own.id).get()
    strangers = store_game(uuid4(), "r")
    ChallengeEntry.objects.filter(pk=taken.pk).update(game_id=strangers.id)
    Game.objects.update(is_challenge=False)
    migration = import_module("games.migrations.0010_judge_times_and_entries")
    migration.judge_stored_entries(apps, connection.schema_editor())
    assert Game.objects.get(is_challenge=True) == own
    assert ChallengeEntry.objects.filter(entries.IS_PLAYED).get().game_id == own.id


def test_an_entry_follows_a_guest_into_an_account_and_is_exported_and_deleted(member, guest, link):
    game = play(guest, link, "r resign", "Sol").game
    sign_up(guest, "selene")
    assert "comparison" in guest.get(link).context
    (entry,) = export(guest)["challenges_taken_up"]
    assert (entry["game_id"], entry["name"]) == (str(game.id), "Sol")
    assert export(member)["games"][0]["challenge"]["path"] == link

    Game.objects.get(pk=game.pk).player.delete()
    assert not ChallengeEntry.objects.exists()


def test_a_sender_who_took_it_up_as_a_guest_is_not_their_own_opponent(guest, link):
    play(guest, link, "r resign")
    log_in(guest)
    assert not ChallengeEntry.objects.exists()


def test_the_chart_follows_each_best_line_to_its_end(won, user):
    restarted = store_game(user.player_id, [*winning_moves()[:30], "restart", "resign"])
    own, other = (
        [datum.value for datum in series.data if datum]
        for series in Comparison(restarted, won, "Luna").chart.series
    )
    assert (own[0], own[-1], other[-1]) == (8, restarted.cards_home, 104)
    assert other[: len(own) - 1] == own[:-1]


def test_a_stale_tab_does_not_erase_a_name_but_its_owner_can(member, guest, won, link):
    assert 'name="unnamed"' in guest.get(link).text
    post(guest, link, {"name": "Sol", "unnamed": ""})
    assert 'name="unnamed"' not in guest.get(link).text
    for browser, url in ((guest, link), (member, f"/games/{won.id}/challenge/")):
        post(browser, url, {"name": "", "unnamed": ""})
    assert (ChallengeEntry.objects.get().name, Challenge.objects.get().name) == ("Sol", "Luna")
    post(guest, link, {"name": ""})
    assert ChallengeEntry.objects.get().name == ""
