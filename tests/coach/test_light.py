"""The light: what it shows, what it counts as, and how little it takes."""

import pytest
from django_tasks_db.models import DBTaskResult

from drivers.coaching import BLUNDERS, DEAL, WIN, Answer, Pupil, blundered, position_after
from games.coach import knowledge
from games.coach.knowledge import HintPlan
from games.models import Finding, WinningLine
from games.rules import deal, parse_moves


def test_the_light_shows_all_three_states_and_counts_as_one_hint(workers, seated, no_time):
    played, blunder = BLUNDERS["build"]
    pupil = seated(WIN[: played - 1])
    assert pupil.answer("light").text == "Unknown"
    no_time.undo()
    winnable = pupil.play(WIN[played - 1]).answer("light")
    assert (winnable.text, winnable.move) == ("Winnable", None)
    assert pupil.play(blunder).answer("light").text == "Lost"
    assert (pupil.game.hints, pupil.game.hint_log.count()) == (1, 3)


@pytest.mark.parametrize(
    ("posts", "choice"),
    [
        ([], "gentle"),
        ([{"light": "true"}], "light"),
        ([{"warnings": "light"}, {"sound": "true"}], "light"),
        ([{"light": "true"}, {"warnings": "never"}], "never"),
        ([{"warnings": "always"}, {"warnings": "light"}, {"light": "false"}], "always"),
    ],
)
def test_the_light_and_the_warnings_are_one_choice(guest, posts, choice):
    for fields in posts:
        guest.post("/preferences/", {**Pupil(guest).hidden, **fields})
    assert f'<option value="{choice}" selected>' in guest.get("/").text
    options = Answer(guest.get("/preferences/")).having("checked")
    assert [each["value"] for each in options if each["name"] in ("warnings", "light")] == [choice]


def test_the_light_carries_a_win_over_moves_in_another_order_without_a_worker(workers, seated):
    knowledge.store_win(deal(DEAL), parse_moves(" ".join(WIN)))
    pupil = seated(WIN[:1])
    assert pupil.ask("light").state == "winnable"
    Finding.objects.all().delete()
    for move in (WIN[2], WIN[3], WIN[1], "undo", "undo"):
        assert pupil.play(move).ask("light").state == "winnable"
        assert pupil.game.line.position in HintPlan(pupil.game).win.steps
    assert not DBTaskResult.objects.exists()


def test_a_loss_that_a_search_proved_stands_after_further_moves(workers, seated):
    moves = blundered("foundation", more=1)
    pupil = seated(moves[:-1])
    assert pupil.answer("light").state == "lost"
    assert pupil.play(moves[-1]).ask("light").state == "lost"


def test_the_light_replays_a_stored_line_before_it_trusts_it(workers, seated):
    knowledge.store_win(position_after(WIN[:100]), parse_moves(" ".join(WIN[100:])))
    WinningLine.objects.update(moves="a- r")
    assert seated(WIN[:100]).ask("light").state == "thinking"


def test_reading_one_position_again_and_again_is_limited(seated, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "hints": (1, 0.001)}
    pupil = seated(blundered())
    assert [pupil.ask("light").response.status_code for _ in range(3)] == [200, 200, 429]
    assert pupil.ask("light", seq=0).response.status_code == 409
