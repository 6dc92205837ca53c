"""What a hint says of a game as it stands. Reading it changes nothing."""

from contextlib import suppress
from dataclasses import dataclass

from games.coach.analysis.bounds import Bounds
from games.coach.analysis.guesses import Estimate, plausible_move
from games.coach.analysis.known_bounds import recent_bounds
from games.coach.analysis.plans import HintPlan, set_plan
from games.coach.analysis.verified_win import Moves
from games.coach.hint_log import counting, find_or_store_game
from games.coach.queue.jobs import CannotSearchError, Obstacle, Wait, current_job, progress_of, start_job
from games.coach.queue.tasks import LIGHT_PRIORITY, decide_position, look_for_way_back, needs_search
from games.models import Errand, Game, Help
from games.play.storing import GameRef
from games.rules import Move, parse_move
from games.solver import Verdict


@dataclass(frozen=True, slots=True)
class Advice:
    state: Verdict | Wait | Obstacle
    line: Moves = ()
    """Wins from here."""
    guess: Move | None = None
    """A plausible move, where the search could not tell."""
    chances: float | None = None
    """The model player's, where the search could not tell and a worker has played the position out."""
    moves_back: int = 0
    """Moves to undo to reach the last position known to be winnable, if undo can reach one."""
    is_looking_back: bool = False
    """A worker is still looking for a later winnable position."""

    @property
    def move(self) -> Move | None:
        return self.line[0] if self.line else self.guess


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
    guess = chances = None
    if bounds.verdict is Verdict.UNKNOWN:
        if found := _estimate(game):
            guess, chances = parse_move(found["move"]) if found["move"] else None, found["chances"]
        guess = guess or plausible_move(bounds.played)
    return Advice(
        bounds.verdict,
        guess=guess,
        chances=chances,
        moves_back=moves_back,
        is_looking_back=isinstance(progress_of(current_job(game, Errand.WAY_BACK)), Wait),
    )


def _estimate(game: Game) -> Estimate | None:
    job = current_job(game, Errand.POSITION)
    return job.task.return_value if job else None


def _moves_back(game: Game, bounds: Bounds) -> int:
    goal = bounds.last_winnable
    if goal is None and game.level:
        # A catalogue deal, further back than a hint looks.
        goal = 0
    return game.depth - goal if goal is not None and goal >= game.opening else 0


def give_hint(ref: GameRef, seq: int, kind: Help) -> tuple[Game, Advice]:
    """Raises `RateLimitError`, `StaleError` and `RefusedError`. A hint that cannot help is not counted."""
    game = find_or_store_game(ref, seq)
    plan = HintPlan(game)
    if plan.line:
        with counting(ref, seq, kind) as game:
            return game, Advice(Verdict.WINNABLE, plan.line)
    bounds = recent_bounds(game, plan)
    try:
        with counting(ref, seq, kind) as counted:
            waiting = _act_on(bounds, counted, kind)
    except CannotSearchError as error:
        return game, advice_from(game, bounds, error.obstacle)
    return counted, Advice(waiting) if waiting else advice_from(counted, bounds)


def start_search(game: Game, kind: Help) -> Wait:
    """Raises `CannotSearchError`. The caller holds the game's lock."""
    task = decide_position if kind is Help.HINT else decide_position.using(priority=LIGHT_PRIORITY)
    progress = progress_of(start_job(game, Errand.POSITION, task))
    return progress if isinstance(progress, Wait) else Wait.SEARCHING


def _act_on(bounds: Bounds, game: Game, kind: Help) -> Wait | None:
    if bounds.verdict is Verdict.WINNABLE:
        set_plan(game, bounds.line)
        return None
    if needs_search(bounds):
        return start_search(game, kind)
    if kind is Help.HINT:
        if bounds.verdict is Verdict.UNKNOWN and not _estimate(game):
            # With no worker to estimate the chances, the hint goes without them.
            with suppress(CannotSearchError):
                return start_search(game, kind)
        look_for_way_back(game, bounds)
    return None
