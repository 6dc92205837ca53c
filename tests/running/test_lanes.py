"""Moves do not wait for other requests."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from threading import Thread
from urllib.parse import urlencode

import pytest

from accounts.limits import RateLimitError
from crescent_site import lanes
from drivers.stored_games import long_line
from drivers.table import Table


def take_turn(lane):
    with lane.turn(600):
        return True


def test_a_lane_runs_its_width_and_the_next_waits_for_any_to_end():
    lane = lanes.Lane(width=2, capacity=99, patience=600)
    with ThreadPoolExecutor() as pool, lane.turn(600):
        with lane.turn(600):
            third = pool.submit(take_turn, lane)
            with pytest.raises(TimeoutError):
                third.result(0.05)
        assert third.result(60)


def test_a_lane_waits_a_little_for_the_one_before_it_to_be_empty(monkeypatch):
    moves = lanes.Lane(width=2, capacity=99, patience=600)
    with ThreadPoolExecutor() as pool:
        with moves.turn(600):
            assert take_turn(lanes.Lane(width=1, capacity=99, patience=600, behind=moves))
            monkeypatch.setattr(lanes, "PAGE_SECONDS", 600)
            page = pool.submit(take_turn, lanes.Lane(width=1, capacity=99, patience=600, behind=moves))
            with pytest.raises(TimeoutError):
                page.result(0.05)
        assert page.result(60)


def test_a_request_that_takes_long_lets_the_next_begin():
    lane = lanes.Lane(width=1, capacity=99, patience=600)
    with ThreadPoolExecutor() as pool, lane.turn(0.01):
        assert pool.submit(take_turn, lane).result(60)


def test_many_requests_that_hang_do_not_shut_the_lane():
    lane, begun = lanes.Lane(width=1, capacity=99, patience=600), []

    def hang():
        with ExitStack() as hanging:
            for number in range(40):
                hanging.enter_context(lane.turn(0.0001))
                begun.append(number)

    (thread := Thread(target=hang, daemon=True)).start()
    thread.join(60)
    assert len(begun) == 40


def test_a_request_that_has_queued_for_long_is_told_to_come_back():
    lane = lanes.Lane(width=1, capacity=99, patience=0.01)
    with ThreadPoolExecutor() as pool:
        with lane.turn(600):
            answers = as_completed([pool.submit(take_turn, lane) for _ in range(2)], 60)
            assert isinstance(next(answers).exception(), RateLimitError)
        assert next(answers).result()


def test_a_full_lane_refuses_at_once_and_has_room_again_afterwards():
    lane = lanes.Lane(width=2, capacity=2, patience=600)
    with ThreadPoolExecutor() as pool, lane.turn(600):
        with lane.turn(600):
            assert isinstance(pool.submit(take_turn, lane).exception(60), RateLimitError)
        assert take_turn(lane)


def test_a_crowd_is_told_to_come_back_while_moves_go_on(guest, settings, monkeypatch):
    settings.MIDDLEWARE = ["crescent_site.lanes.moves_first", *settings.MIDDLEWARE]
    table, line = Table(guest), long_line(3 + lanes.MOST_COMMANDS + 1)

    def send(seq, commands):
        form = urlencode({**table.hidden, "seq": seq, "commands": " ".join(commands)})
        kind = "application/x-www-form-urlencoded"
        return guest.post(table.action, form, kind, headers={"HX-Request": "true"})

    monkeypatch.setattr(lanes.OTHERS, "capacity", 1)
    with lanes.OTHERS.turn(600):
        assert [send(0, line[:3]).status_code, guest.get("/healthz").status_code] == [200, 200]
        for refused in (guest.get("/"), send(3, line[3:])):
            assert (refused.status_code, refused["Retry-After"]) == (429, "5")
            assert "very busy" in refused.text
    assert send(3, line[3:]).status_code == 200
