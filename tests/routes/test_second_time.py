"""Every form is safe to send twice, from a stale page, and while its player's data is being erased."""

from copy import deepcopy

import pytest
from django.db.transaction import Atomic

from accounts.models import Player
from drivers.table import Table
from games.models import Game
from games.player_data.deletion import delete_player
from tests.routes.routes import OWNER, requests
from tests.routes.scene import Scene, row_counts

FORMS = [name for name, method in requests() if method == "post"]
# These count requests and logins, not what the requests did.
BOOKKEEPING = ("accounts.Allowance", "sessions.Session")


def stored():
    counts = {table: count for table, count in row_counts().items() if table not in BOOKKEEPING}
    return counts, list(Game.objects.order_by("pk").values_list("pk", "status", "seq", "hints"))


@pytest.fixture
def scene(db, settings):
    """Made for each test, since some of these commit."""
    settings.MAIL_CONFIGURED = True
    return Scene()


@pytest.mark.parametrize("name", FORMS)
def test_the_second_time_changes_nothing(scene, name):
    for who in ("owner", "guest"):
        for first_answer_arrives in (True, False):
            with scene.undone():
                scene.ask(who, "home", "get")
                cookies = deepcopy(scene.clients[who].cookies)
                first = scene.ask(who, name, "post")
                after_one = stored()
                if not first_answer_arrives:
                    scene.clients[who].cookies = cookies
                second = scene.ask(who, name, "post")
                assert stored() == after_one, who
                # Confirming another account's address logs this one out, which expires the page.
                expired = [403] if name == "account_confirm_email" else []
                assert second.status_code in (first.status_code, 302, 200, *expired), who


@pytest.mark.parametrize("name", [name for name in FORMS if name != "delete-account"])
def test_a_stale_page_never_ends_or_changes_a_game_that_has_moved_on(scene, name):
    playing = scene.values["playing"]
    Table(scene.clients["owner"], f"/games/{playing}/").play("r r")
    moved_on = Game.objects.filter(pk=playing).values_list("status", "seq", "position", "hints")
    before = moved_on.get()
    url = scene.url(name).replace(str(scene.values["given_up"]), str(playing))
    assert scene.ask("owner", name, "post", url=url, changed={"seq": "2"}).status_code < 500
    assert moved_on.get() == before


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("name", "method"), [pair for pair in requests(OWNER) if pair[1] == "post"])
def test_erasing_the_player_in_mid_request_leaves_nothing_and_fails_nothing(scene, name, method, monkeypatch):
    """The erasure comes at the worst moment: after the request's reads, as it starts to write."""
    owner, atomic, erased = Game.objects.get(pk=scene.values["playing"]).player_id, Atomic.__enter__, []

    def erase_first(block):
        if not erased:
            erased.append(True)
            delete_player(owner)
        return atomic(block)

    monkeypatch.setattr(Atomic, "__enter__", erase_first)
    assert scene.ask("owner", name, method).status_code < 500
    assert erased
    assert not Player.objects.filter(pk=owner).exists()
