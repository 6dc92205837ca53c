"""A review's verdict, its progress, and playing on from it."""

from dataclasses import replace
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils import timezone

from drivers.coaching import BLUNDERS, WIN, Answer, Pupil, blundered, position_after, work
from drivers.stored_games import long_line
from drivers.table import post
from games.coach import knowledge, limits
from games.coach.jobs import Wait
from games.coach.review_panel import ReviewPanel
from games.coach.reviews import ReviewProgress, winning_record
from games.models import Finding, Game, Review, SeenWin, Slip
from games.rules import parse_move, parse_moves, play
from games.solver import Verdict, solve

pytestmark = pytest.mark.usefixtures("rough_chances")

PLAYED = BLUNDERS["build"][0]
LOST_GAME = [*blundered(), "resign"]
END = len(blundered())


@pytest.fixture
def no_traps():
    """The lost game ends in a plain trap, which would be known with no search at all."""
    with patch.object(knowledge, "has_trap", lambda position: False):
        yield


def know_the_win_from(played):
    knowledge.store_win(position_after(WIN[:played]), parse_moves(" ".join(WIN[played:])))


def turns_counted(pupil):
    figures = pupil.client.get("/stats.json").json()
    return figures["reviewed"], figures["turning_points"]


@pytest.mark.parametrize("kind", BLUNDERS)
def test_a_review_names_the_move_that_lost_and_one_that_wins(workers, seated, kind):
    played, blunder = BLUNDERS[kind]
    pupil = seated([*blundered(kind), "resign"])
    panel = pupil.reviewed()
    assert f"Move {played + 1} lost the game" in panel.text
    assert panel.stretches == [("winnable", 0, played), ("lost", played + 1, pupil.game.depth)]
    assert panel.value("data-turning-point") == str(played + 1)
    assert [link["data-mark"] for link in panel.having("data-mark")] == [blunder]
    shown = pupil.reviewed(show_win=1)
    shown_played, shown_winning = (link["data-mark"] for link in shown.having("data-mark"))
    assert shown_played == blunder
    after = play(position_after(WIN[:played]), parse_move(shown_winning))
    assert solve(after, positions=10**6).verdict is Verdict.WINNABLE
    assert winning_record(pupil.game.review).final_position().is_won
    assert turns_counted(pupil) == (1, [{"stage": 2, "move": kind, "games": 1}])


def test_the_replay_opens_at_the_turning_point(workers, seated):
    pupil = seated(LOST_GAME)
    pupil.reviewed()
    page = Answer(pupil.client.get(pupil.url("review"), follow=True))
    assert page.value("data-position") == str(position_after(WIN[:PLAYED]))
    assert "Explore from here" in page.text


def test_trying_again_is_practice_that_hints_can_win_at_once(workers, seated):
    pupil = seated(LOST_GAME)
    pupil.reviewed()
    Finding.objects.all().delete()
    again = Pupil(pupil.client, post(pupil.client, pupil.url("try-again")).url)
    assert again.state["position"] == str(position_after(WIN[:PLAYED]))
    assert again.ask().state == "winnable"
    assert again.follow_hints().game.is_practice
    assert pupil.game.status == "given-up"


def test_the_winning_line_can_be_watched_to_its_end(workers, seated):
    pupil = seated(LOST_GAME)
    pupil.reviewed()
    last = len(winning_record(pupil.game.review).moves)
    page = Answer(pupil.client.get(pupil.url("review-line"), {"move": last}))
    assert " KKKK AAAA " in page.value("data-position")


def test_with_positions_undecided_it_shows_the_range_and_blames_no_move(workers, seated, no_time, no_traps):
    know_the_win_from(0)
    knowledge.store_loss(position_after(blundered()))
    pupil = seated(LOST_GAME)
    panel = pupil.reviewed()
    assert f"It turned in moves {PLAYED + 1} to {END}" in panel.text
    assert panel.stretches == [("winnable", 0, PLAYED), ("unknown", PLAYED + 1, END - 1), ("lost", END, END)]
    assert panel.value("data-turning-point") is None
    assert turns_counted(pupil) == (1, [])

    assert "Search for longer" in panel.text
    longer = pupil.reviewed(extend=1)
    assert f"Move {PLAYED + 1} lost the game" in longer.text
    assert "Search for longer" not in longer.text


@pytest.mark.parametrize(
    ("is_won_known", "lost_at", "heading", "verdicts"),
    [
        (False, None, "The solver can't tell", ["unknown"]),
        (True, None, f"Still winnable after move {PLAYED}", ["winnable", "unknown"]),
        (False, END, f"Lost by move {END} at the latest", ["unknown", "lost"]),
        (False, 0, "This deal can't be won", ["lost"]),
    ],
)
def test_without_both_proofs_no_move_is_blamed(
    workers, seated, no_time, no_traps, is_won_known, lost_at, heading, verdicts
):
    if is_won_known:
        know_the_win_from(0)
    if lost_at is not None:
        knowledge.store_loss(position_after(blundered()[:lost_at]))
    pupil = seated(LOST_GAME)
    panel = pupil.reviewed()
    assert heading in panel.text
    assert [verdict for verdict, _, _ in panel.stretches] == verdicts
    assert ("Show the win" in panel.text) == is_won_known
    assert (pupil.game.review.mistake, pupil.game.review.stage) == ("", None)


def stored_review(pupil, **found):
    Review.objects.update_or_create(game=pupil.game, defaults={"finished_at": timezone.now(), **found})


@pytest.mark.parametrize(("chances", "is_slim"), [(0.02, True), (0.4, False)])
def test_a_losing_move_is_excused_if_the_chances_were_gone(seated, chances, is_slim):
    pupil = seated(LOST_GAME)
    shares = [chances] * (PLAYED + 1) + [0] * (END - PLAYED)
    bounds = {"last_winnable": PLAYED, "first_lost": PLAYED + 1}
    stored_review(pupil, chances=shares, mistake="build", stage=2, winning_line=WIN[PLAYED], **bounds)
    text = pupil.look("review").text
    assert "Why it is lost" in text
    assert ("already under 5%" in text) == is_slim


def test_a_later_trap_is_not_given_as_the_reason_and_a_slip_is_shown_once(seated):
    pupil, slip = seated(LOST_GAME), PLAYED - 3
    stored_review(
        pupil, chances=[0.4] * slip + [0] * (END + 1 - slip), last_winnable=slip - 1, first_lost=PLAYED
    )
    move = {"position": str(position_after(WIN[: slip - 1])), "played": WIN[slip - 1], "better": "r"}
    figures = {"before": 0.4, "after": 0, "better_chances": 0.4}
    Slip.objects.create(game=pupil.game, move=slip, kind="short-sight", **move, **figures)
    text = pupil.look("review").text
    assert f"The loss after move {PLAYED} has no short reason" in text
    assert f"The dead end after move {PLAYED + 1}" in text
    assert "Why it is lost" not in text
    assert text.count("You played") == 1


def test_a_game_given_up_too_early_could_still_be_won(workers, seated):
    panel = seated([*WIN[:100], "resign"]).reviewed()
    assert "It could still be won" in panel.text
    assert panel.stretches == [("winnable", 0, 100)]
    assert "You played" not in panel.text


def test_undone_moves_are_left_out(workers, seated):
    panel = seated([*blundered("foundation", more=0), "undo", *LOST_GAME[97:]]).reviewed()
    assert f"Move {PLAYED + 1} lost the game" in panel.text


def test_thousands_of_idle_moves_cost_no_more_searches(workers, seated, no_time):
    pupil = seated([*long_line(3000), "resign"], deal=1)
    assert pupil.reviewed().state == "finished"
    assert pupil.look("review").stretches[-1][2] == 3000


def test_progress_is_shown_until_it_is_finished(workers, seated):
    pupil = seated(LOST_GAME)
    waiting = pupil.press("review")
    assert "Reviewing your game" in waiting.text
    assert waiting.value("hx-get") == pupil.url("review")
    work("reviews")
    finished = pupil.look("review")
    assert (finished.state, finished.value("hx-get")) == ("finished", None)
    assert "replay:seek" in finished.response["HX-Trigger"]


def test_the_bar_fills_as_time_passes_and_as_the_bounds_close_in():
    game = Game(depth=100)
    started = ReviewProgress(Review(game=game), Wait.SEARCHING)
    closer = replace(started, review=Review(game=game, last_winnable=40, first_lost=50))
    steps = [started, closer, replace(closer, time_used=0.5), replace(closer, time_used=1)]
    shares = [ReviewPanel(game, progress).share_done for progress in steps]
    assert 0 == shares[0] < shares[1] < shares[2] < shares[3] == 1


def test_asking_twice_reviews_once(workers, seated):
    pupil = seated(LOST_GAME)
    pupil.press("review")
    pupil.reviewed()
    finished_at = pupil.game.review.finished_at
    pupil.reviewed(extend=1)
    assert pupil.game.review.finished_at == finished_at < timezone.now()
    assert pupil.game.jobs.count() == 1


def test_a_game_in_progress_is_not_reviewed(workers, seated):
    pupil = seated(WIN[:5])
    answer = pupil.press("review")
    assert answer.response.status_code == 422
    assert "Only a game that was given up or won" in answer.text
    assert not pupil.look("replay").having("data-review")
    assert not Review.objects.exists()


def test_a_lost_game_can_be_given_up_and_reviewed_in_one_step(workers, seated):
    pupil = seated(blundered())
    assert pupil.reviewed(give_up=1).state == "finished"
    assert pupil.game.status == "given-up"


@pytest.mark.parametrize("way", ["button", "address"])
def test_only_seeing_the_win_has_a_price_and_it_is_paid_once(workers, seated, way):
    unfinished = seated(WIN[:5])
    pupil = seated(LOST_GAME, client=unfinished.client)
    panel = pupil.reviewed()
    assert "counts as a hint in any unfinished game" in panel.text
    assert "This wins" not in panel.text
    assert (unfinished.game.hints, SeenWin.objects.count()) == (0, 0)
    for _ in range(2):
        pupil.press("review", show_win=1) if way == "button" else pupil.look("review-line")
    assert "This wins" in pupil.look("review").text
    assert (unfinished.game.hints, SeenWin.objects.count()) == (1, 1)


@pytest.mark.parametrize("name", ["hint", "light", "review", "try-again", "review-line", "show-win"])
def test_a_stranger_finds_nothing(workers, seated, name):
    pupil, stranger = seated(LOST_GAME), Client()
    pupil.reviewed()
    answers = [stranger.get(pupil.url(name)), stranger.post(pupil.url(name), {"seq": pupil.seq})]
    assert {answer.status_code for answer in answers} - {405} == {404}


def test_a_stored_unknown_yields_to_a_reviews_search(workers, seated, no_traps):
    after_blunder = position_after(blundered(more=0))
    knowledge.store_unknown(after_blunder, limits.HINT_SECONDS)
    assert seated(blundered(more=0)).ask("light").state == "unknown"
    assert "lost the game" in seated([*blundered(more=0), "resign"]).reviewed().text
    assert seated(blundered(more=0)).ask().state == "lost"
