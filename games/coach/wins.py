"""Showing a player a win for the deal of a game that is over."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits as rates
from games.coach import jobs, knowledge, limits
from games.coach.analysis.lines import Moves
from games.coach.jobs import Obstacle, Wait, current_job, progress_of, start_job
from games.coach.reviews import winning_record
from games.coach.search import Searcher
from games.models import Game, Job, JobKind, Review, Status
from games.play.seen import has_seen_win, note_win_shown
from games.play.storing import lock_owner
from games.rules import IllegalMoveError, Record
from games.solver import Verdict

_LONGEST_TIDIED = 2_000


@dataclass(frozen=True, slots=True)
class Win:
    state: Verdict | Wait | Obstacle
    record: Record | None = None


def ask_for_win(game: Game) -> None:
    """Raises `IllegalMoveError`, `RateLimitError` and `CannotSearchError`; each leaves nothing stored."""
    if not game.is_over:
        raise IllegalMoveError(_("A win is shown once the game is over. Until then, ask for a hint."))
    needs_search = _known_win(game).state is Verdict.UNKNOWN
    with transaction.atomic():
        lock_owner(game)
        note_win_shown(game.player_id, game.record_of(()))
        if needs_search:
            rates.spend("hints", game.player_id)
            start_job(game, JobKind.WIN)


def win_for(game: Game) -> Win | None:
    """None until the player has asked, since seeing a win makes the deal a repeat."""
    if not game.is_over or (game.deal and not has_seen_win(game.player_id, game.rules, game.deal)):
        return None
    job = current_job(game, JobKind.WIN)
    if isinstance(progress := progress_of(job), Wait):
        return Win(progress)
    known = _known_win(game)
    if known.state is not Verdict.UNKNOWN:
        return known
    return Win(progress or Verdict.UNKNOWN) if job else None


def find_win(job: Job) -> None:
    assert job.game
    Searcher(limits.WIN_SECONDS, lambda: jobs.is_wanted(job)).search(
        job.game.start_position, limits.WIN_SECONDS
    )


def _known_win(game: Game) -> Win:
    start = game.start_position
    known = knowledge.look_up_position(start, game.deal)
    if known.verdict is Verdict.UNKNOWN and (own := _own_win(game)):
        known.learn_win(0, own)
    return Win(known.verdict, game.record_of(known.line) if known.proof else None)


def _own_win(game: Game) -> Moves | None:
    """The player's own line, if it won or a review has found its winning end."""
    if game.depth > _LONGEST_TIDIED:
        return None
    if game.status == Status.WON:
        return game.line.moves()
    review = Review.objects.filter(game=game).exclude(winning_line="").first()
    return winning_record(review).moves if review else None
