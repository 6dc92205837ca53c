"""What a device is told to cache."""

import re
from copy import deepcopy
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from drivers.stored_games import store_game
from drivers.table import Table, sign_up
from games import catalogue
from games.catalogue import SLOPE, Level
from games.models import Game
from games.offline.manifest import SPARE_DEALS
from games.play.tickets import redeem_ticket
from games.rules import RuleSet

UNCHOSEN = {f"/static/site/tables/{name}.css" for name in ("green", "blue", "wine", "traditional")}
MANIFEST = "/offline/manifest.json"
AS_COPY = {"X-Offline-Copy": "1"}


@pytest.fixture
def played(user):
    return store_game(user.player_id, "g+")


def game_of(listed, user):
    return redeem_ticket(listed["page"].split("ticket=")[1], listed["id"], user.player_id)


def test_it_lists_unfinished_games_two_dailies_and_new_deals_and_stores_nothing(member, user, played):
    store_game(user.player_id, "g+ resign")
    user.preferences = {"rules": "classic", "level": "hard"}
    user.save()
    manifest = member.get(MANIFEST).json()
    deals = {game_of(listed, user).deal for listed in manifest["deals"]}
    assert len(deals) == SPARE_DEALS
    assert deals <= set(catalogue.deals(RuleSet.CLASSIC, Level.HARD))
    unfinished, *dailies = manifest["games"]
    assert (unfinished["id"], unfinished["status"], unfinished["seq"]) == (str(played.id), "playing", 1)
    days = [timezone.localdate() + timedelta(days=ahead) for ahead in (0, 1)]
    assert [(each["day"], game_of(each, user).daily_date) for each in dailies] == [(str(d), d) for d in days]
    assert Game.objects.count() == 2


def test_a_visitor_who_only_looks_gets_every_file_and_no_other_board(guest):
    manifest = guest.get(MANIFEST).json()
    assert manifest["games"] == manifest["deals"] == []
    for address in ("/", manifest["fallback"]):
        named = set(re.findall(r'(?:href|src)="(/static/[^"#]+)', guest.get(address).text))
        assert len(named) > 5
        assert {name for name in named - set(manifest["files"]) if not name.endswith(".png")} == UNCHOSEN


def test_a_device_caches_only_the_felt_and_deck_that_were_chosen(member, user):
    user.preferences = {"felt": "blue", "deck": "traditional"}
    user.save()
    files = set(member.get(MANIFEST).json()["files"])
    assert UNCHOSEN - files == {"/static/site/tables/green.css", "/static/site/tables/wine.css"}
    assert "/static/site/tables/traditional/queen.svg" in files


def test_a_device_is_topped_up_until_its_language_or_preferences_change(member, user, played):
    held = {"version": member.get(MANIFEST).json()["version"], "deals": SPARE_DEALS - 1}
    more = member.get(MANIFEST, held).json()
    assert (more["version"], len(more["deals"]), more["files"]) == (held["version"], 1, [])

    changed = [member.get(MANIFEST, held, headers={"Accept-Language": "pl"}).json()]
    for preferences in ({"layout": "rows"}, {"language": "de"}):
        user.preferences = preferences
        user.save()
        changed.append(member.get(MANIFEST, held).json())
    assert len({held["version"], *(manifest["version"] for manifest in changed)}) == 4
    assert all(len(manifest["deals"]) == SPARE_DEALS and manifest["files"] for manifest in changed)


def test_gentle_deals_cover_the_steps_that_the_next_results_lead_to(member, user, played):
    user.preferences = {"level": "gentle"}
    user.save()
    before = member.get(MANIFEST).json()
    assert before["slope"] == {"step": 0, "last": len(SLOPE) - 1, "after": {"won": 1, "given-up": -2}}
    assert {listed["step"] for listed in before["deals"]} == {0, 1, 2}

    won = game_of(before["deals"][0], user)
    Game.objects.filter(pk=played.pk).update(
        deal=won.deal, level=won.level, status="won", ended_at=timezone.now()
    )
    after = member.get(MANIFEST, {"version": before["version"], "deals": SPARE_DEALS}).json()
    assert (after["slope"]["step"], after["deals"][0]["step"]) == (1, 1)


def test_it_says_which_players_can_never_log_in_again(guest, user):
    deleted = uuid4().hex
    assert guest.get(MANIFEST, {"players": [user.player_id.hex, deleted, "x"]}).json()["gone"] == [deleted]


@pytest.mark.parametrize("path", [MANIFEST, "/offline/player.json"])
def test_a_question_that_a_sign_up_overtook_is_not_told_of_a_new_guest(guest, new_browser, path):
    Table(guest).play("g+")
    late = new_browser()
    late.cookies = deepcopy(guest.cookies)
    assert late.get(path).status_code == 200
    sign_up(guest)
    answer = late.get(path)
    assert (answer.status_code, list(answer.cookies), guest.get(path).status_code) == (409, [], 200)


def test_a_copy_is_marked_and_leaves_a_message_for_the_next_page(member, played):
    member.get("/")
    token = member.cookies["csrftoken"].value
    member.post(f"/games/{played.id}/give-up/", {"seq": 9, "csrfmiddlewaretoken": token})
    copy, page = member.get("/", headers=AS_COPY).text, member.get("/").text
    assert ["data-cached" in html for html in (copy, page)] == [True, False]
    assert ['id="notice" class="message"></p>' in html for html in (copy, page)] == [True, False]
