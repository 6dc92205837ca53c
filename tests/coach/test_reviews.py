"""A review's verdict, its progress, and playing on from it."""

from unittest.mock import patch

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from drivers.coaching import BLUNDERS, DEAL, WIN, Answer, Pupil, blundered, position_after, work
from drivers.stored_games import long_line
from drivers.table import post
from games.coach import knowledge, limits
from games.coach.reviews import winning_record
from games.models import Attempt, Finding, Game, HintEntry, Review, SeenWin, Slip
from games.rules import parse_moves, replay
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
    assert panel.value("data-played") == blunder
    after = replay(position_after(WIN[:played]), parse_moves(panel.value("data-better")))
    assert solve(after, positions=10**6).verdict is Verdict.WINNABLE
    (link,) = panel.having("data-play-out")
    assert Answer(pupil.client.get(link["href"])).value("data-position") == str(after)
    slip = Slip.objects.get()
    assert (slip.move, slip.is_fatal, slip.after) == (played + 1, True, 0)
    assert f"/puzzles/mistakes/{pupil.game.id}/{played + 1}/" in [
        link["href"] for link in panel.having("href")
    ]
    assert winning_record(pupil.game.review).final_position().is_won
    assert turns_counted(pupil) == (1, [{"stage": 2, "move": kind, "games": 1}])


def test_the_replay_opens_at_the_turning_point(workers, seated):
    pupil = seated(LOST_GAME)
    pupil.reviewed()
    page = Answer(pupil.client.get(pupil.url("review"), follow=True))
    assert page.value("data-position") == str(position_after(WIN[:PLAYED]))
    assert "Explore from here" in page.text


@pytest.mark.parametrize("fields", [{}, {"mistake": PLAYED + 1}])
def test_trying_again_is_practice_that_hints_can_win_at_once(workers, seated, fields):
    pupil = seated(LOST_GAME)
    pupil.reviewed()
    Finding.objects.all().delete()
    again = Pupil(pupil.client, post(pupil.client, pupil.url("try-again"), fields).url)
    assert again.state["position"] == str(position_after(WIN[:PLAYED]))
    assert again.ask().state == "winnable"
    assert again.follow_hints().game.is_practice
    assert pupil.game.status == "given-up"
    assert pupil.press("try-again", mistake="1x").response.status_code == 400


@pytest.mark.parametrize(("offered", "is_blamed"), [("fg", False), (WIN[PLAYED], True)])
def test_a_move_that_a_hint_offered_is_not_blamed(workers, seated, offered, is_blamed):
    pupil = seated(LOST_GAME)
    HintEntry.objects.create(
        game=pupil.game, seq=PLAYED - 1, kind="hint", moves=f"{WIN[PLAYED - 1]} {offered}"
    )
    assert ("lost the game" in pupil.reviewed().text) == Slip.objects.exists() == is_blamed
    assert bool(turns_counted(pupil)[1]) == is_blamed


def test_a_hint_notes_the_moves_that_it_offered(workers, seated):
    pupil = seated(WIN[:PLAYED])
    assert pupil.answer().move == HintEntry.objects.get().moves.split()[0]


@pytest.mark.parametrize("page", ["review", "stats", "practice-home"])
def test_an_outdated_review_is_judged_again_when_used_and_keeps_its_attempts(workers, seated, page):
    pupil = seated(LOST_GAME)
    stored_review(pupil, is_outdated=True, chances=[0.5] * (END + 1))
    false, true = stored_slip(pupil, 3), stored_slip(pupil, PLAYED + 1)
    for slip in (false, true):
        fields = {"kind": "mistake", "key": slip.move, "round": 0, "counts": True}
        Attempt.objects.create(player_id=pupil.game.player_id, slip=slip, **fields)
    pupil.client.get(pupil.url(page) if page == "review" else reverse(page))
    work("reviews")
    assert [(slip.pk, slip.is_fatal) for slip in pupil.game.slips.all()] == [(true.pk, True)]
    assert pupil.client.get("/stats.json").json()["weakness"]["slips"] == 1
    assert (Attempt.objects.count(), pupil.game.review.is_outdated) == (2, False)
    pupil.game.delete()
    assert not Slip.with_withdrawn.exists()


def test_practice_from_a_lost_position_says_so_first(workers, seated):
    pupil = seated(LOST_GAME)
    pupil.reviewed()
    fields = {"rules": "standard", "deal": DEAL, "moves": " ".join(blundered())}
    warning = Answer(post(pupil.client, reverse("practice"), fields))
    assert "This position is already lost" in warning.text
    offered = [each["value"] for each in warning.having("value") if each["name"] == "moves"]
    assert offered == [" ".join(WIN[:PLAYED]), fields["moves"]]
    assert Game.objects.count() == 1
    assert post(pupil.client, reverse("practice"), fields | {"anyway": 1}).status_code == 302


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
    assert f"After move {END}, the" in panel.text
    assert f"After move {PLAYED} the game could still be won." in panel.text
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
        (False, None, "No way to win it was found", ["unknown"]),
        (True, None, f"After move {PLAYED} the game could still be won", ["winnable", "unknown"]),
        (False, END, f"The game was lost by move {END}", ["unknown", "lost"]),
        (False, 0, "This deal can’t be won", ["lost"]),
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


def stored_slip(pupil, number, before=0.5, **fields):
    moves = {
        "position": str(position_after(WIN[: number - 1])),
        "played": blundered()[number - 1],
        "better": "r",
    }
    figures = {"before": before, "after": 0, "better_chances": before}
    return Slip.objects.create(game=pupil.game, move=number, kind="short-sight", **moves, **figures, **fields)


@pytest.mark.parametrize(("earlier_fall", "lead"), [(0.6, PLAYED - 3), (0.1, PLAYED + 1)])
def test_one_story_is_shown_and_the_page_opens_at_it(seated, earlier_fall, lead):
    pupil = seated(LOST_GAME)
    stored_review(pupil, chances=[0.5] * (END + 1), last_winnable=PLAYED, first_lost=PLAYED + 1)
    stored_slip(pupil, PLAYED - 3, before=earlier_fall)
    stored_slip(pupil, PLAYED + 1, before=0.02, is_fatal=True)
    page = Answer(pupil.client.get(pupil.url("review"), follow=True))
    moments = page.having("data-moment")
    assert len(moments) == 2
    assert [each["data-moment"] for each in moments if "hidden" not in each] == [str(lead - 1)]
    assert page.value("data-position") == str(position_after(WIN[: lead - 1]))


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
    assert "once it is over" in answer.text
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
    assert (unfinished.game.hints, SeenWin.objects.count()) == (0, 0)
    for _ in range(2):
        pupil.press("review", show_win=1) if way == "button" else pupil.look("review-line")
    assert "counts as a hint" not in pupil.look("review").text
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
