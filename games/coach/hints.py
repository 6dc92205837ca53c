"""Hints and the light: what they say of a game as it stands, and the searches that they ask for."""

from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction

from accounts.players import lock_player
from games.coach import jobs, knowledge, limits
from games.coach.analysis.bounds import Bounds, bisect_bounds
from games.coach.analysis.goals import rule_of_thumb
from games.coach.analysis.lines import Moves
from games.coach.hint_log import checked, counting, find_or_store_game, log_once
from games.coach.jobs import CannotSearchError, Obstacle, Priority, Wait, current_job, progress_of, start_job
from games.coach.knowledge import HintPlan, look_up_game, set_plan
from games.coach.search import HintSearcher, decide, estimate, needs_search
from games.models import Game, Help, HintEntry, Job, JobKind
from games.play.storing import GameRef, lock_game
from games.rules import Move, Position
from games.solver import Verdict

# The light is read after every move, so it looks only a few moves back and leaves the rest to a worker.
_LIGHT_MOVES_BACK = 6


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
    """A worker is still looking for that position, so there is no count yet."""

    @property
    def move(self) -> Move | None:
        return self.line[0] if self.line else self.guess


def give_hint(ref: GameRef, seq: int, kind: Help) -> tuple[Game, Advice]:
    """Raises `RateLimitError`, `StaleError` and `RefusedError`. A hint that cannot help is not counted."""
    game = find_or_store_game(ref, seq)
    if line := HintPlan(game).line:
        with counting(ref, seq, kind) as game:
            return game, Advice(Verdict.WINNABLE, line)
    bounds = look_up_game(game)
    line = bounds.line if bounds.verdict is Verdict.WINNABLE else ()
    try:
        with counting(ref, seq, kind) as counted:
            if line:
                set_plan(counted, line)
                return counted, Advice(Verdict.WINNABLE, line)
            waiting = _start_searches(counted, bounds, kind)
            is_looking_back = _is_looking_back(counted)
    except CannotSearchError as error:
        return game, _advice_from(game, bounds, error.obstacle)
    return counted, Advice(waiting) if waiting else _advice_from(
        counted, bounds, is_looking_back=is_looking_back
    )


def current_advice(game: Game) -> Advice:
    """While the search runs this is two small queries, so a page can ask often."""
    progress = progress_of(current_job(game, JobKind.POSITION))
    if isinstance(progress, Wait):
        return Advice(progress)
    if line := HintPlan(game).line:
        return Advice(Verdict.WINNABLE, line)
    # The job is read before its results, so that a count never seems settled too soon.
    is_looking_back = _is_looking_back(game)
    return _advice_from(game, look_up_game(game), progress, is_looking_back=is_looking_back)


def read_light(ref: GameRef, seq: int) -> tuple[Game, Advice]:
    """The quick path. Unusual cases go to `give_hint`, so it raises the same errors."""
    with suppress(CannotSearchError), transaction.atomic():
        lock_player(ref.player_id)
        game = checked(lock_game(ref), seq)
        # A position's first reading is not rate limited, since the move that led there was.
        if game.is_stored and log_once(game, Help.LIGHT):
            if HintPlan(game).line:
                return game, Advice(Verdict.WINNABLE)
            bounds = look_up_game(game, _LIGHT_MOVES_BACK)
            if bounds.verdict is Verdict.WINNABLE:
                set_plan(game, bounds.proof, lead_in=_LIGHT_MOVES_BACK)
            return game, Advice(_start_searches(game, bounds, Help.LIGHT) or bounds.verdict)
    return give_hint(ref, seq, Help.LIGHT)


def current_light(game: Game) -> Advice:
    progress = progress_of(current_job(game, JobKind.POSITION))
    if isinstance(progress, Wait):
        return Advice(progress)
    verdict = look_up_game(game, _LIGHT_MOVES_BACK).verdict
    return Advice(progress if progress and verdict is Verdict.UNKNOWN else verdict)


def _is_looking_back(game: Game) -> bool:
    return progress_of(current_job(game, JobKind.WAY_BACK)) in (Wait.SEARCHING, Wait.QUEUED)


def _advice_from(
    game: Game, bounds: Bounds, obstacle: Obstacle | None = None, *, is_looking_back: bool = False
) -> Advice:
    if bounds.verdict is Verdict.WINNABLE:
        return Advice(Verdict.WINNABLE, bounds.line)
    back = moves_back(game, bounds)
    is_unknown = bounds.verdict is Verdict.UNKNOWN
    if is_unknown and obstacle:
        return Advice(obstacle, moves_back=back)
    position = game.line.position
    return Advice(
        bounds.verdict,
        guess=_guess(bounds) if is_unknown else None,
        chances=knowledge.stored_chances([position]).get(position) if is_unknown else None,
        moves_back=0 if is_looking_back else back,
        is_looking_back=is_looking_back,
    )


def _open_moves(bounds: Bounds) -> dict[Move, Position]:
    """The moves that neither repeat a position nor are known to lose, and where they lead."""
    known, seen = knowledge.look_up_moves(bounds), set(bounds.played.positions)
    ends = {
        move: each.played.positions[-1] for move, each in known.items() if each.verdict is not Verdict.LOST
    }
    return {move: end for move, end in ends.items() if end not in seen}


def _guess(bounds: Bounds) -> Move | None:
    position, ends = bounds.played.positions[-1], _open_moves(bounds)
    chances = knowledge.stored_chances(ends.values())
    return max(
        ends, key=lambda move: (chances.get(ends[move], 0), rule_of_thumb(position, move)), default=None
    )


def moves_back(game: Game, bounds: Bounds) -> int:
    """To the last position proven winnable. 0 if undo can reach none."""
    goal = bounds.last_winnable
    if goal is None and game.level:
        # A catalogue deal, further back than a hint looks.
        goal = 0
    return game.depth - goal if goal is not None and goal >= game.opening else 0


def _start_searches(game: Game, bounds: Bounds, kind: Help) -> Wait | None:
    """Raises `CannotSearchError`. The caller holds the game's lock."""
    position = game.line.position
    if needs_search(bounds):
        return _search_position(game, Priority.HINT if kind is Help.HINT else Priority.QUICK)
    if kind is Help.HINT:
        if bounds.verdict is Verdict.UNKNOWN and not knowledge.stored_chances([position]):
            # With no worker to estimate the chances, the hint goes without them.
            with suppress(CannotSearchError):
                return _search_position(game, Priority.HINT)
        look_for_way_back(game, bounds)
    return None


def _search_position(game: Game, priority: Priority) -> Wait:
    progress = progress_of(start_job(game, JobKind.POSITION, priority))
    return progress if isinstance(progress, Wait) else Wait.SEARCHING


def look_for_way_back(game: Game, bounds: Bounds, priority: Priority = Priority.NORMAL) -> None:
    """Queue a short search of earlier positions that none has tried. The caller holds the game's lock."""
    is_untried = any(not bounds.efforts[stretch] for stretch in bounds.undecided)
    if is_untried and not current_job(game, JobKind.WAY_BACK):
        with suppress(CannotSearchError):
            start_job(game, JobKind.WAY_BACK, priority)


def decide_position(job: Job) -> None:
    """Search the position on the board. If that proves nothing and a hint is waiting, estimate its moves."""
    assert job.game
    game, position = job.game, job.game.line.position
    if needs_search(knowledge.look_up_position(position)):
        if not (solution := decide(job, position)):
            return
        if solution.verdict is Verdict.WINNABLE:
            with transaction.atomic():
                if _lock_if_unchanged(game):
                    set_plan(game, solution.line)
            return
    bounds = look_up_game(game)
    if _conclude(game, bounds) and bounds.verdict is Verdict.UNKNOWN:
        for each in (*_open_moves(bounds).values(), position):
            estimate(each)


def find_way_back(job: Job) -> None:
    """Search the game's earlier positions for the last one that can be won."""
    assert job.game
    bounds = look_up_game(job.game)
    searcher = HintSearcher(job, limits.WAY_BACK_SECONDS, stops_above=job.priority)
    for _ in bisect_bounds(bounds, searcher):
        pass
    if searcher.was_interrupted and bounds.undecided:
        jobs.resume_later(job, job.priority, searcher.spent)
    _conclude(job.game, bounds)


@transaction.atomic
def _conclude(game: Game, bounds: Bounds) -> bool:
    """Act on a search, unless the game has moved on. True if a hint is waiting and no win was found."""
    if not _lock_if_unchanged(game):
        return False
    if bounds.verdict is Verdict.WINNABLE:
        set_plan(game, bounds.line)
        return False
    if bounds.verdict is Verdict.LOST:
        # The proof may be of a position further back than the light looks.
        knowledge.store_loss(game.line.position)
    if is_hinted := HintEntry.objects.filter(game=game, seq=game.seq, kind=Help.HINT).exists():
        look_for_way_back(game, bounds)
    return is_hinted


def _lock_if_unchanged(game: Game) -> bool:
    return bool(Game.objects.select_for_update(no_key=True).filter(pk=game.pk, seq=game.seq).first())
