"""A challenge that goes while a friend takes it up, each on their own thread and connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection
from django.db.models.signals import post_save

from drivers.stored_games import store_game
from drivers.table import PASSWORD, post
from drivers.waiting import wait_for
from games.models import Challenge, ChallengeEntry
from tests.support.locks import someone_waits_for_a_lock

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time."),
]


def status_of(client, url, form):
    try:
        return post(client, url, form).status_code
    finally:
        connection.close()


@pytest.mark.parametrize("url", ["/data/delete/", "/games/{game}/challenge/revoke/"], ids=["erase", "revoke"])
def test_the_entry_goes_with_the_challenge(member, user, guest, url):
    challenge = Challenge.objects.create(game=store_game(user.player_id, "r resign"))
    is_entered, may_commit = Event(), Event()

    def hold(**kwargs):
        is_entered.set()
        may_commit.wait(60)

    post_save.connect(hold, ChallengeEntry)
    with ThreadPoolExecutor(2) as pool:
        try:
            taking = pool.submit(status_of, guest, challenge.get_absolute_url(), {})
            assert is_entered.wait(60)
            form = {"password": PASSWORD, "token": challenge.token}
            removing = pool.submit(status_of, member, url.format(game=challenge.game_id), form)
            wait_for(someone_waits_for_a_lock, "the deletion to meet the friend's lock")
        finally:
            may_commit.set()
            post_save.disconnect(hold, ChallengeEntry)
    assert (taking.result(), removing.result()) == (302, 302)
    assert (Challenge.objects.count(), ChallengeEntry.objects.count()) == (0, 0)
