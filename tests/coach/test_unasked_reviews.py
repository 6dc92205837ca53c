"""Reviews that nobody asked for: when they run, and what they show."""

import json

import pytest
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from drivers.coaching import BLUNDERS, WIN, Answer, blundered, position_after, work
from games.coach import limits
from games.coach.jobs import Priority
from games.coach.messages.reviews import next_step
from games.guide.lessons import load_lessons
from games.models import Game, Review, SeenWin, Slip
from games.rules import parse_move, play

PLAYED = BLUNDERS["build"][0]


def replay_page(pupil, **query):
    return Answer(pupil.client.get(pupil.url("replay"), query))


def test_a_lost_game_is_reviewed_at_no_cost_and_says_what_went_wrong(workers, seated):
    lesson = next(lesson for lesson in load_lessons() if lesson.key == "wait")
    moves = [*lesson.opening.split(), lesson.mistake]
    unfinished = seated(moves[:1], deal=lesson.deal)
    pupil = seated(moves, unfinished.client, deal=lesson.deal).play("resign")
    assert pupil.game.jobs.get().priority == Priority.BACKGROUND
    work("reviews")

    page = replay_page(pupil, move=len(moves) - 1)
    assert page.state == "finished"
    assert f"Move {len(moves)} lost the game" in page.text
    assert "The K♠ can never move: every Q♠ is home or lies beneath it." in page.text
    assert "With the Q♠ home, the K♠ could no longer go onto it." in page.text
    assert "Let a card wait" in page.text
    assert "/strategy/#wait" in [link["href"] for link in page.having("href")]
    assert {card["data-card"]: card["data-trap"] for card in page.having("data-trap")}.items() >= {
        "KS": "trapped",
        "QS": "taker",
    }.items()
    assert len(page.value("data-chances").split()) == len(moves) + 1
    slip = Slip.objects.get(game=pupil.game, move=len(moves))
    assert (slip.position, slip.played, slip.after) == (str(lesson.position), lesson.mistake, 0)
    assert play(lesson.position, parse_move(slip.better.split()[0])) != pupil.game.line.position
    assert (unfinished.game.hints, SeenWin.objects.count()) == (0, 0)
    (exported,) = (game for game in export_of(pupil)["games"] if game["review"])
    assert exported["review"]["chances"] == pupil.game.review.chances
    assert slip.better in [each["better"] for each in exported["slips"]]


def export_of(pupil):
    return json.loads(pupil.client.get(reverse("export-json")).getvalue())


@pytest.mark.parametrize(
    ("facts", "step"),
    [
        ({"hints": 1, "undos": 1}, "Next, try to win without a hint."),
        ({"undos": 1, "reshuffles_used": 3}, "Next, try to win without taking a move back."),
        ({"restarts": 1}, "Next, try to win without taking a move back."),
        ({}, ""),
    ],
)
def test_a_win_is_given_one_step_that_it_has_not_taken_yet(facts, step):
    assert next_step(Game(**facts)) == step


@pytest.mark.usefixtures("rough_chances")
class TestQueueing:
    def test_a_won_game_gets_its_chances_and_counts_as_no_reviewed_loss(self, workers, seated):
        pupil = seated(WIN[:-1]).play(WIN[-1])
        work("reviews")
        page = replay_page(pupil)
        assert (page.state, page.stretches) == ("finished", [("winnable", 0, len(WIN))])
        assert page.value("data-chances").endswith(" 100")
        assert f"Every card was home after {len(WIN)} moves." in page.text
        assert "Next, try to win with one reshuffle fewer." in page.text
        assert not Slip.objects.exists()
        assert pupil.client.get("/stats.json").json()["reviewed"] == 0
        assert pupil.look("review-line").response.status_code == 404

    def test_the_line_that_got_furthest_is_the_one_reviewed(self, workers, seated):
        pupil = seated([*blundered(), "restart", WIN[0]]).play("resign")
        work("reviews")
        page = Answer(pupil.client.get(pupil.url("review"), follow=True))
        assert f"Move {PLAYED + 1} lost the game" in page.text
        assert (page.value("data-shown"), page.value("data-line")) == ("best", "best")
        assert page.value("data-position") == str(position_after(WIN[:PLAYED]))
        assert pupil.press("try-again").value("data-position") == str(position_after(WIN[:PLAYED]))

    def test_a_backlog_takes_no_place_in_the_queue_and_is_all_reviewed(self, workers, seated, monkeypatch):
        monkeypatch.setattr(limits, "JOBS_PER_QUEUE", {"reviews": 1})
        first = seated(blundered()).play("resign")
        *_, last = [seated(blundered(), first.client).play("resign") for _ in range(limits.JOBS_PER_PLAYER)]
        assert "Reviewing your game" in last.press("review").text
        assert DBTaskResult.objects.ready().first().job.game == last.game
        work("reviews")
        assert [bool(review.finished_at) for review in Review.objects.all()] == [True] * 4

    def test_an_older_game_is_reviewed_when_it_is_opened_and_goes_first(self, workers, seated):
        old = seated([*blundered(), "resign"])
        waiting = replay_page(old)
        assert waiting.value("hx-get") == old.url("review")
        assert not replay_page(old, move=3).having("http-equiv")
        seated(blundered()).play("resign")
        assert DBTaskResult.objects.ready().first().job.game == old.game
        work("reviews")
        finished = old.look("review")
        assert "lost the game" in finished.text

    def test_with_no_worker_opening_a_game_stores_nothing_and_offers_a_review(self, seated):
        page = replay_page(seated([*blundered(), "resign"]))
        assert (page.value("hx-get"), Review.objects.count()) == (None, 0)
        assert "Review this game" in page.text

    def test_a_review_finished_without_chances_keeps_its_line_and_gains_chances(self, workers, seated):
        pupil = seated([*WIN[:110], "undo:8", *blundered()[PLAYED:], "resign"])
        proofs = {"last_winnable": PLAYED, "first_lost": PLAYED + 1, "winning_line": " ".join(WIN[PLAYED:])}
        kept = proofs | {"stage": 2, "mistake": "build", "is_win_shown": True}
        Review.objects.create(game=pupil.game, is_outdated=True, finished_at=timezone.now(), **kept)
        replay_page(pupil)
        work("reviews")
        assert len(Review.objects.get(line="", **kept).chances) == pupil.game.depth + 1
