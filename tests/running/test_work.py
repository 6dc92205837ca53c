"""One visitor's long games are charged for, and leave room for everyone else."""

import socket
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import work
from accounts.models import Allowance
from drivers.remote import Browser
from drivers.stored_games import long_line
from drivers.table import Table, post
from drivers.waiting import wait_for
from games.models import Game, Review, ShareLink
from games.replay.packing import pack
from games.rules import Record, RuleSet, parse_moves

MOVES = 1000
ELSEWHERE = {"REMOTE_ADDR": "192.0.2.7"}
# 15 MB, which no socket's buffer holds, without the time that playing so much would take.
LARGE_EXPORT = """
from drivers.stored_games import store_game
player = Player.objects.get()
for _ in range(100):
    Review.objects.create(game=store_game(player.pk, "g+", seq=10_000), winning_line="ab " * 50_000)
"""


def practise(client, moves=MOVES, **options):
    fields = {"rules": "standard", "deal": 1, "moves": " ".join(long_line(moves))}
    return post(client, "/games/practice/", fields, **options)


@pytest.fixture
def long_game(guest, monkeypatch):
    """Long by a lowered measure, so that the tests are quick."""
    practise(guest)
    monkeypatch.setattr(work, "FREE_MOVES", MOVES // 2)
    return Game.objects.get()


@pytest.fixture
def slow_requests(guest, long_game):
    Review.objects.create(game=long_game, last_winnable=MOVES, winning_line="r", finished_at=timezone.now())
    token = ShareLink.objects.create(game=long_game).token
    packed = pack(Record(RuleSet.STANDARD, 1, parse_moves(" ".join(long_line(MOVES)))))
    pages = [
        *(reverse(name, args=[long_game.id]) for name in ("replay", "record", "review", "review-line")),
        *(reverse(name, args=[token]) for name in ("shared-replay", "shared-record")),
        reverse("opened-record", args=[packed]),
        reverse("export-json"),
    ]
    posts = {reverse("try-again", args=[long_game.id]): {}, reverse("import-record"): {"packed": packed}}
    return {
        "practice": lambda **options: practise(guest, **options),
        "any large post": lambda **options: post(guest, "/preferences/", {"x": "x" * 3 * MOVES}, **options),
        **{path: lambda path=path, **options: guest.get(path, **options) for path in pages},
        **{path: lambda path=path, **options: post(guest, path, posts[path], **options) for path in posts},
    }


def use_up(name, settings):
    burst, per_second = settings.RATE_LIMITS[name]
    empty = timezone.now() + timedelta(seconds=burst / per_second + 20)
    Allowance.objects.update_or_create(key=f"{name}:127.0.0.1", defaults={"refilled_at": empty})


def test_slow_requests_are_charged_to_their_address_alone(slow_requests, guest, settings):
    use_up("work", settings)
    for name, send in slow_requests.items():
        refused = send()
        assert (refused.status_code, "Try again in" in refused.text) == (429, True), name
        assert int(refused["Retry-After"]) > 0
        answer = send(**ELSEWHERE)
        assert (answer.status_code < 400, answer.getvalue() is not None) == (True, True), name
    short = Table(guest, "/deal/2/").play("r").game
    assert guest.get(reverse("replay", args=[short.id])).status_code == 200


def test_an_address_may_hold_only_its_share_of_the_threads(guest, long_game):
    replay = reverse("replay", args=[long_game.id])
    with ExitStack() as stack:
        for _ in range(work.SLOW_REQUESTS.per_address):
            stack.enter_context(work.SLOW_REQUESTS.held_by("127.0.0.1"))
        assert [guest.get(replay).status_code, guest.get(replay, **ELSEWHERE).status_code] == [429, 200]
        for number in range(work.SLOW_REQUESTS.total - work.SLOW_REQUESTS.per_address):
            stack.enter_context(work.SLOW_REQUESTS.held_by(f"198.51.100.{number}"))
        assert guest.get(replay, **ELSEWHERE).status_code == 429
    assert [guest.get(replay).status_code for _ in range(5)] == [200] * 5


def test_storage_is_charged_by_size(guest, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "storage": (30, 0.001)}
    assert practise(guest, 1200).status_code == 302
    refused = practise(guest, 1201)
    assert (refused.status_code, "share of storage" in refused.text) == (429, True)
    assert Table(guest).send("g+").status_code == 200
    assert Table(guest).send("g+").status_code == 429
    assert Game.objects.count() == 2


def test_a_growing_log_is_charged_too(guest, settings):
    table = Table(guest).play(long_line(48))
    use_up("storage", settings)
    assert [table.send("dl").status_code, table.send("ld").status_code] == [200, 429]


@pytest.mark.deployment
def test_paused_exports_hold_their_own_threads_and_no_connection(new_site):
    settings = {"CRESCENT_PROXIES": "1", "CRESCENT_POOL_SIZE": "2", "CRESCENT_LIMIT_WORK": "1000000,999999"}
    with new_site("postgresql", env=settings) as site, ExitStack() as paused:
        hoarder = Browser(site.url)
        Table(hoarder).play("g+")
        site.run("shell", "--command", LARGE_EXPORT)

        def begin_export(address):
            client = paused.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=60))
            head = f"Host: localhost\r\nX-Forwarded-For: {address}\r\nCookie: guest={guest}\r\n\r\n"
            client.sendall(f"GET /data/everything.json HTTP/1.1\r\n{head}".encode())
            return int(client.recv(12).split()[1])

        guest = hoarder.cookies["guest"].coded_value
        statuses = [begin_export(f"192.0.2.{number // 4}") for number in range(16)]
        assert statuses == [200, 200, 429, 429] * 2 + [429] * 8
        Table(Browser(site.url)).play("g+ ie")
        paused.close()
        wait_for(lambda: begin_export("192.0.2.0") == 200, "a closed download to free its place")
