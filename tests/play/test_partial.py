"""The answer to a move."""

import gzip
import random
import re
from uuid import uuid4

import pytest
from django.template.loader import render_to_string

from drivers.stored_games import long_line, store_game
from drivers.table import BoardPage, Table
from drivers.vectors import winning_moves
from games.play.board import STEP_WINDOW, Board
from games.rules import STEP_WIDTH, Build, deal, legal_moves, play
from tests.support.board_games import ONLY_A_RESHUFFLE, ONLY_IDLE_MOVES, STUCK

pytestmark = pytest.mark.django_db


def board_of(commands="g+", **fields):
    return Board(store_game(uuid4(), commands, **fields))


def partial_of(game):
    return render_to_string("play/partial.html", {"game": game, "board": Board(game)})


def wandering(length):
    """Builds at random, which compress as badly as a line can. None leaves the piles without another."""

    def builds(position):
        return [move for move in legal_moves(position) if isinstance(move, Build)]

    position, chance = deal(1), random.Random(1)
    for _ in range(length):
        move = chance.choice([move for move in builds(position) if builds(play(position, move))])
        position = play(position, move)
        yield str(move)


def test_the_partial_holds_the_contracts_hooks(guest):
    table = Table(guest)
    html = table.send("ie").text
    piles = re.findall(r'data-pile="(\w)".*?>(.*?)</button>', html)
    assert "".join(name for name, _ in piles) == "abcdefghijklmnop"
    drawn = "/".join("".join(re.findall(r'data-card="(..)"', cards)) for _, cards in piles)
    assert drawn == BoardPage(html).state["position"].split()[-1]
    assert html.count("data-rank=") == 96
    assert sorted(re.findall(r'data-foundation="(..)"', html)) == [
        suit + way for suit in "CDHS" for way in "+-"
    ]
    assert "<form" not in html


def test_it_needs_no_query(django_assert_num_queries):
    game = store_game(uuid4(), winning_moves()[:50])
    with django_assert_num_queries(0):
        partial_of(game)


def test_it_stays_under_4_kb_however_long_the_game():
    html = partial_of(store_game(uuid4(), [*wandering(700), "undo:350"]))
    windows = re.search(r'data-past="(.*?)" data-future="(.*?)"', html).groups()
    assert [len(window) for window in windows] == [STEP_WINDOW * STEP_WIDTH] * 2
    assert len(gzip.compress(html.encode(), 6)) < 3900


@pytest.mark.parametrize(
    ("fields", "facts"),
    [
        ({"level": "hard", "deal": 1234}, "Deal 1,234 · Hard · Proven winnable"),
        ({"level": ""}, "Deal 1"),
        ({"level": "easy", "is_practice": True}, "Deal 1 · Practice"),
        ({"level": "", "rules": "classic"}, "Deal 1 · Classic"),
    ],
)
def test_only_a_catalogued_deal_played_from_its_start_is_called_winnable(fields, facts):
    assert " · ".join(board_of("r", **fields).facts) == facts


def test_a_second_game_on_a_deal_is_called_a_repeat():
    player_id = uuid4()
    games = [store_game(player_id, "r resign", level="") for _ in range(2)]
    assert [Board(game).facts for game in games] == [["Deal 1"], ["Deal 1", "Repeat"]]


@pytest.mark.parametrize(
    ("position", "kind"),
    [
        (STUCK, "stuck"),
        (ONLY_A_RESHUFFLE, "reshuffle"),
        (ONLY_IDLE_MOVES.replace("standard 0", "standard 1"), "reshuffle"),
        (ONLY_IDLE_MOVES, "warning"),
        (str(deal(1)), "plain"),
    ],
)
def test_the_outlook_tells_stuck_from_nearly_stuck(position, kind):
    assert board_of(position=position).outlook.kind == kind


def test_the_finish_on_offer_wins():
    played = winning_moves()[:-12]
    assert store_game(uuid4(), [*played, *board_of(played).outlook.finish.split()]).status == "won"


def test_going_back_reaches_the_last_reshuffle_that_can_be_undone():
    assert board_of(long_line(9)).back_command == ""
    assert board_of(winning_moves()[:45]).back_command == "undo:6"
    assert board_of([*winning_moves()[:45], "undo:6"]).back_command == "undo:19"
    assert board_of(winning_moves()[:45], opening=42).back_command == ""
    assert board_of("r resign").back_command == ""
