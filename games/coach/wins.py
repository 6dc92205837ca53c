"""Showing a player a win for the deal of a game that is over."""

from dataclasses import dataclass

from django.db import transaction

from accounts import limits as rates
from games.coach.analysis import findings
from games.coach.analysis.verified_win import Moves, catalogue_win, verify_win
from games.coach.queue.jobs import Obstacle, Wait, current_job, progress_of, start_job
from games.coach.queue.review_tasks import find_win
from games.coach.reviews import winning_record
from games.models import Errand, Game, Review, SeenWin, Status
from games.play.practice import note_win_shown
from games.play.storing import lock_owner
from games.rules import IllegalMoveError, Record, RuleSet
from games.solver import Verdict, tidy

_LONGEST_TIDIED = 2_000


@dataclass(frozen=True, slots=True)
class Win:
    state: Verdict | Wait | Obstacle
    record: Record | None = None


def ask_for_win(game: Game) -> None:
    """Raises `IllegalMoveError`, `RateLimitError` and `CannotSearchError`; each leaves nothing stored."""
    if not game.is_over:
        raise IllegalMoveError("A win is shown once the game is over. Until then, ask for a hint.")
    needs_search = _known_win(game).state is Verdict.UNKNOWN
    with transaction.atomic():
        lock_owner(game)
        note_win_shown(game.player_id, RuleSet(game.rules), game.deal)
        if needs_search:
            rates.spend("hints", game.player_id)
            start_job(game, Errand.WIN, find_win)


def win_for(game: Game) -> Win | None:
    """None until the player has asked, since seeing a win makes the deal a repeat."""
    asked = SeenWin.objects.filter(player_id=game.player_id, rules=game.rules)
    if not game.is_over or (game.deal and not asked.filter(deal=game.deal).exists()):
        return None
    job = current_job(game, Errand.WIN)
    if isinstance(progress := progress_of(job), Wait):
        return Win(progress)
    known = _known_win(game)
    if known.state is not Verdict.UNKNOWN:
        return known
    return Win(progress or Verdict.UNKNOWN) if job else None


def _known_win(game: Game) -> Win:
    rules = RuleSet(game.rules)
    start = game.start_position
    if win := catalogue_win(rules, game.deal):
        return Win(Verdict.WINNABLE, game.record_of(win.moves))
    finding = findings.look_up([start]).get(start)
    if finding and finding.verdict == Verdict.LOST:
        return Win(Verdict.LOST)
    line = (finding and findings.line_of(finding)) or _own_win(game)
    if line and verify_win(start, line):
        return Win(Verdict.WINNABLE, game.record_of(tidy(start, line)))
    return Win(Verdict.UNKNOWN)


def _own_win(game: Game) -> Moves | None:
    """The player's own line, if it won or a review has found its winning end."""
    if game.depth > _LONGEST_TIDIED:
        return None
    if game.status == Status.WON:
        return game.line.moves()
    review = Review.objects.filter(game=game).exclude(winning_line="").first()
    return winning_record(review).moves if review else None
