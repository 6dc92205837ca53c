"""The coach, in a game that starts from a position."""

from drivers.coaching import WIN, Answer, Pupil, blundered, position_after, work
from games.models import SeenWin


def test_hints_lead_to_the_win(workers, guest):
    pupil = Pupil(guest, f"/position/?start={position_after(WIN[:-6])}").follow_hints()
    assert pupil.state["status"] == "won"


def test_a_review_counts_moves_from_the_position_and_marks_no_deal(workers, rough_chances, guest):
    *before, blunder = blundered(more=0)
    start = position_after(before[:-2])
    pupil = Pupil(guest, f"/position/?start={start}").play([*before[-2:], blunder, "resign"])
    pupil.reviewed()
    assert (pupil.game.review.last_winnable, pupil.game.review.first_lost) == (2, 3)
    pupil.press("show-win")
    work("reviews")
    shown = Answer(guest.get(pupil.url("show-win")))
    assert "Custom position: a way to win" in shown.text
    assert shown.value("data-position") == str(start)
    assert not SeenWin.objects.exists()
