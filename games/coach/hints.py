"""What a hint says of a game as it stands. Reading it changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from accounts import limits as rates
from accounts.players import lock_player
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.guesses import plausible_move
from games.coach.analysis.known_bounds import recent_bounds
from games.coach.analysis.plans import HintPlan, set_plan
from games.coach.analysis.verified_win import Moves
from games.coach.queue.jobs import CannotSearchError, Obstacle, Wait, current_job, progress_of, start_job
from games.coach.queue.tasks import decide_position, look_for_way_back, needs_search
from games.models import Errand, Game, Help, HintEntry
from games.play.commands import RefusedError, StaleError
from games.play.storing import GameRef, insert_game, lock_game, spend_new_game
from games.rules import Move
from games.solver import Verdict


@dataclass(frozen=True, slots=True)
class Advice:
    state: Verdict | Wait | Obstacle
    line: Moves = ()
    """Wins from here."""
    guess: Move | None = None
    """A plausible move, where the search could not tell."""
    moves_back: int = 0
    """Moves to undo to reach the last position known to be winnable, if undo can reach one."""
    is_looking_back: bool = False
    """A worker is still looking for a later winnable position."""


def current_advice(game: Game) -> Advice:
    """While the search runs this is two small queries, so a page can ask often."""
    progress = progress_of(current_job(game, Errand.POSITION))
    if isinstance(progress, Wait):
        return Advice(progress)
    plan = HintPlan(game)
    if plan.line:
        return Advice(Verdict.WINNABLE, plan.line)
    return advice_from(game, recent_bounds(game, plan), progress)


def advice_from(game: Game, bounds: Bounds, obstacle: Obstacle | None = None) -> Advice:
    if bounds.verdict is Verdict.WINNABLE:
        return Advice(Verdict.WINNABLE, bounds.line)
    moves_back = _moves_back(game, bounds)
    if bounds.verdict is Verdict.UNKNOWN and obstacle:
        return Advice(obstacle, moves_back=moves_back)
    return Advice(
        bounds.verdict,
        guess=plausible_move(bounds.played) if bounds.verdict is Verdict.UNKNOWN else None,
        moves_back=moves_back,
        is_looking_back=isinstance(progress_of(current_job(game, Errand.WAY_BACK)), Wait),
    )


def _moves_back(game: Game, bounds: Bounds) -> int:
    goal = bounds.last_winnable
    if goal is None and game.level:
        # A catalogue deal, further back than a hint looks.
        goal = 0
    return game.depth - goal if goal is not None and goal >= game.opening else 0


_LIGHT_PRIORITY = 10


def give_hint(ref: GameRef, seq: int, kind: Help) -> tuple[Game, Advice]:
    """Raises `RateLimitError`, `StaleError` and `RefusedError`. A hint that cannot help is not counted."""
    game = _find_or_store_game(ref, seq)
    plan = HintPlan(game)
    if plan.line:
        with _counting(ref, seq, kind) as game:
            return game, Advice(Verdict.WINNABLE, plan.line)
    bounds = recent_bounds(game, plan)
    try:
        with _counting(ref, seq, kind) as counted:
            waiting = _act_on(bounds, counted, kind)
    except CannotSearchError as error:
        return game, advice_from(game, bounds, error.obstacle)
    return counted, Advice(waiting) if waiting else advice_from(counted, bounds)


def was_given(game: Game, kind: Help) -> bool:
    """Only a hint that has been counted may be read."""
    return not game.is_over and HintEntry.objects.filter(game=game, seq=game.seq, kind=kind).exists()


@transaction.atomic
def _find_or_store_game(ref: GameRef, seq: int) -> Game:
    game = lock_game(ref)
    rates.spend("hints", ref.player_id)
    _checked(game, seq)
    if not game.is_stored:
        spend_new_game(ref.player_id, ref.address)
        insert_game(game)
    return game


def _checked(game: Game, seq: int) -> Game:
    if seq != game.seq:
        raise StaleError(game, "This game has moved on in another tab or on another device.")
    if game.is_over:
        raise RefusedError(game, "This game is over, so there is no move to hint at.")
    return game


@contextmanager
def _counting(ref: GameRef, seq: int, kind: Help) -> Iterator[Game]:
    """Log the hint and hold the game's lock. Thinking holds none, so the game is checked again first."""
    with transaction.atomic():
        lock_player(ref.player_id)
        game = _checked(lock_game(ref), seq)
        # The light is one hint, however long it shines.
        was_counted = kind is Help.LIGHT and game.hint_log.filter(kind=kind).exists()
        if HintEntry.objects.get_or_create(game=game, seq=seq, kind=kind)[1] and not was_counted:
            game.hints += 1
            game.save(update_fields=["hints"])
        yield game


def _act_on(bounds: Bounds, game: Game, kind: Help) -> Wait | None:
    if bounds.verdict is Verdict.WINNABLE:
        set_plan(game, bounds.line)
    elif needs_search(bounds):
        task = decide_position if kind is Help.HINT else decide_position.using(priority=_LIGHT_PRIORITY)
        progress = progress_of(start_job(game, Errand.POSITION, task))
        return progress if isinstance(progress, Wait) else Wait.SEARCHING
    elif kind is Help.HINT:
        look_for_way_back(game, bounds)
    return None
