"""Playing an exercise. Its commands are replayed on a game that is never saved, so it counts as none."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import Max
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.players import lock_player
from accounts.visitors import Visitor
from games.coach import jobs
from games.models import Attempt, AttemptResult, ExerciseKind, Game, JobKind, PlayerRating, Slip
from games.play.batches import Batch, SentCommand
from games.play.game_state import apply_command, blank_game
from games.play.receiving import RefusedError, StaleError, new_commands, play_until_refused
from games.puzzles import judging
from games.puzzles.exercises import Exercise
from games.puzzles.judging import Hint, Outcome
from games.puzzles.ratings import rate
from games.rules import Action, Move, parse_command

MOST_COMMANDS = 1_000
"""Every request replays them all."""
MISTAKE_RETURNS_AFTER = timedelta(days=3)
ATTEMPT_BYTES, COMMAND_BYTES, STORED_WIN_BYTES = 500, 4, 5_000


class AttemptState:
    """An attempt, with the board that its commands lead to."""

    def __init__(self, exercise: Exercise, attempt: Attempt) -> None:
        self.exercise, self.attempt = exercise, attempt
        self.log: list[str] = []
        # The page keeps unsent commands under this id, which must be the same in every tab.
        board_id = uuid5(attempt.player_id, f"{attempt.kind}:{attempt.key}:{attempt.round}")
        start = exercise.start
        self.game: Game = blank_game(
            attempt.player_id, start.rules, None, timezone.now(), start=start, game_id=board_id
        )
        for run in attempt.commands.split():
            for index, command in enumerate(run.split(",")):
                self._apply(SentCommand(parse_command(command), joined=index > 0))
        self.outcome = Outcome.PENDING if self._needs_judging else Outcome.OPEN
        """Of the position on the board. Only `judge` can settle it."""

    @property
    def is_rated(self) -> bool:
        """Whether the player's rating still depends on this attempt."""
        return self.attempt.counts and self.attempt.kind == ExerciseKind.PUZZLE and not self.attempt.result

    def play(self, sent: SentCommand) -> None:
        attempt = self.attempt
        if sent.command is Action.RESIGN:
            raise RefusedError(self.game, _("This is practice, so there is no game to end."))
        # Moves may still be on their way when an earlier one solves it.
        if self.game.is_over or (attempt.is_solved and not isinstance(sent.command, Move)):
            raise RefusedError(self.game, _("You have solved it."))
        if len(self.log) >= MOST_COMMANDS:
            raise RefusedError(self.game, _("This try has too many moves. Reload to start afresh."))
        self._apply(sent)
        attempt.commands = (attempt.commands + ("," if sent.joined else " ") + self.log[-1]).lstrip(", ")
        attempt.is_skipped = False
        if attempt.wrong_at and self.game.depth < attempt.wrong_at:
            attempt.wrong_at = None
        if attempt.is_solved:
            return
        position = self.game.line.position
        if self.exercise.is_solved_at(position):
            self._solve()
        elif not attempt.wrong_at and judging.is_wrong(self.exercise, position):
            self._fail(judging.judge(self.exercise, self.game.line).wrong_at or self.game.depth)

    def judge(self) -> None:
        """Take in what the coach knows by now of the position on the board."""
        self.outcome = Outcome.OPEN
        if self._needs_judging:
            judgement = judging.judge(self.exercise, self.game.line)
            self.outcome = judgement.outcome
            if judgement.wrong_at:
                self._fail(judgement.wrong_at)
            elif judgement.outcome is Outcome.SOLVED:
                self._solve()

    def record(self, result: AttemptResult) -> None:
        """Only the first result stands."""
        attempt, solved = self.attempt, result is AttemptResult.SOLVED
        if attempt.result:
            return
        if self.is_rated and result is not AttemptResult.HELPED:
            attempt.rating_change = rate(attempt.player_id, attempt.key, solved=solved)
            attempt.rated_at = timezone.now()
        if attempt.counts and attempt.kind == ExerciseKind.MISTAKE:
            attempt.due_at = None if solved else timezone.now() + MISTAKE_RETURNS_AFTER
        attempt.result = result

    @property
    def _needs_judging(self) -> bool:
        is_settled = self.attempt.is_solved or self.attempt.wrong_at
        return not is_settled and self.game.line.position not in self.exercise.steps

    def _solve(self) -> None:
        self.attempt.is_solved, self.attempt.wrong_at = True, None
        self.record(AttemptResult.SOLVED)

    def _fail(self, wrong_at: int) -> None:
        self.attempt.wrong_at = wrong_at
        self.record(AttemptResult.FAILED)

    def _apply(self, sent: SentCommand) -> None:
        apply_command(self.game, sent.command, self.game.started_at, joined=sent.joined)
        self.log.append(str(sent.command))


def find_attempt(player_id: UUID, exercise: Exercise, round_asked: int | None = None) -> AttemptState:
    """The round asked for, if it exists or may begin; else the one that the player should meet."""
    named = {"player_id": player_id, "kind": exercise.kind, "key": exercise.key}
    attempts = Attempt.objects.filter(**named)
    latest = attempts.order_by("-round").first()
    if latest and round_asked is not None and round_asked <= latest.round:
        return AttemptState(exercise, attempts.filter(round=round_asked).first() or latest)
    counts = latest is None or _is_due(exercise, player_id)
    if latest and not _starts_afresh(latest, is_due=counts, wants_another=round_asked is not None):
        return AttemptState(exercise, latest)
    number = latest.round + 1 if latest else 0
    return AttemptState(
        exercise, Attempt(**named, round=number, slip=exercise.slip, theme=exercise.theme, counts=counts)
    )


def _is_due(exercise: Exercise, player_id: UUID) -> bool:
    if exercise.slip is None:
        return False
    attempts = Attempt.objects.filter(slip=exercise.slip, player_id=player_id, counts=True)
    counted = attempts.order_by("-round").first()
    return bool(counted and counted.due_at and counted.due_at <= timezone.now())


def _starts_afresh(latest: Attempt, *, is_due: bool, wants_another: bool) -> bool:
    """A solved puzzle stays on show until the player asks to play it again."""
    is_full = len(latest.commands.replace(",", " ").split()) >= MOST_COMMANDS
    return is_due or is_full or (latest.is_solved and (wants_another or latest.kind != ExerciseKind.PUZZLE))


def submit(
    visitor: Visitor, exercise: Exercise, round_asked: int | None, batch: Batch
) -> tuple[AttemptState, RefusedError | None]:
    """Play and judge each new command, up to the first that is refused. Those before it are kept."""
    with _changing(visitor, exercise, round_asked, cost=len(batch.commands)) as state:
        try:
            fresh = new_commands(state.game, batch, lambda start, stop: state.log[start:stop])
        except StaleError as error:
            return state, error
        refusal = play_until_refused(state.game, fresh, state.play)
        if isinstance(refusal, limits.RateLimitError):
            raise refusal
        _judge(state, visitor)
        return state, refusal


def check(visitor: Visitor, exercise: Exercise, round_asked: int | None) -> AttemptState:
    """The page asks this while a worker looks at the position."""
    with _changing(visitor, exercise, round_asked) as state:
        _judge(state, visitor)
        return state


def give_hint(visitor: Visitor, exercise: Exercise, round_asked: int | None) -> tuple[AttemptState, Hint]:
    """Only a hint that names a move counts as help."""
    with _changing(visitor, exercise, round_asked) as state:
        _judge(state, visitor)
        if state.attempt.is_solved:
            return state, Hint(_("You have solved it."))
        if state.game.line.position not in exercise.steps:
            limits.spend_storage(visitor.address, STORED_WIN_BYTES)
        hint = judging.hint(exercise, state.game.line)
        if hint.move:
            state.record(AttemptResult.HELPED)
        elif state.outcome is Outcome.PENDING:
            hint = Hint(_("Looking for a way to win…"))
        return state, hint


def skip(visitor: Visitor, exercise: Exercise, round_asked: int | None) -> None:
    """It is not offered again, but its address still opens it."""
    with _changing(visitor, exercise, round_asked) as state:
        state.attempt.is_skipped = not state.attempt.is_solved


@contextmanager
def _changing(
    visitor: Visitor, exercise: Exercise, round_asked: int | None, cost: int = 1
) -> Iterator[AttemptState]:
    """The attempt under its player's lock. It is stored only if it changes."""
    with transaction.atomic():
        lock_player(visitor.player_id)
        # Another tab may have erased the game since the slip was read.
        if exercise.slip and not Slip.with_withdrawn.select_for_update().filter(pk=exercise.slip.pk).first():
            raise Game.DoesNotExist
        limits.spend("moves", visitor.player_id, cost)
        state = find_attempt(visitor.player_id, exercise, round_asked)
        attempt, logged = state.attempt, len(state.log)
        before = model_to_dict(attempt)
        yield state
        if model_to_dict(attempt) != before:
            size = (len(state.log) - logged) * COMMAND_BYTES + (0 if attempt.pk else ATTEMPT_BYTES)
            limits.spend_storage(visitor.address, size)
            attempt.save()


def _judge(state: AttemptState, visitor: Visitor) -> None:
    """Ask a worker where nothing is known. With none to be had, the play stays undecided."""
    state.judge()
    if state.outcome is not Outcome.PENDING:
        return
    position, state.outcome = state.game.line.position, Outcome.UNDECIDED
    with suppress(jobs.CannotSearchError, limits.RateLimitError), transaction.atomic():
        if not jobs.position_job(position, JobKind.SOLVE):
            limits.spend("hints", visitor.address)
            limits.spend_storage(visitor.address, STORED_WIN_BYTES)
        jobs.start_position_job(visitor.player_id, position, JobKind.SOLVE)
        state.outcome = Outcome.PENDING


def move_guest_attempts(guest_id: UUID, player_id: UUID, **kwargs: Any) -> None:
    """Runs inside the transaction that retires the guest. What the account had tried counts only once."""
    own = Attempt.objects.filter(player_id=player_id).values_list("kind", "key").annotate(Max("round"))
    rounds_had = {(kind, key): last + 1 for kind, key, last in own}
    guest_rating = PlayerRating.objects.filter(pk=guest_id)
    is_rated = PlayerRating.objects.filter(pk=player_id).exists()
    if not is_rated:
        guest_rating.update(player_id=player_id)
    guest_rating.delete()

    attempts = list(Attempt.objects.filter(player_id=guest_id).order_by("rated_at", "pk"))
    for attempt in attempts:
        attempt.player_id = player_id
        if had := rounds_had.get((attempt.kind, attempt.key)):
            attempt.round += had
            attempt.counts = False
            # An account with no rating takes the guest's, and with it the changes that led there.
            if is_rated:
                attempt.rating_change = attempt.rated_at = None
        elif is_rated and attempt.rating_change is not None:
            solved = attempt.result == AttemptResult.SOLVED
            attempt.rating_change = rate(player_id, attempt.key, solved=solved, moves_puzzle=False)
            attempt.rated_at = timezone.now()
    fields = ["player", "round", "counts", "rating_change", "rated_at"]
    Attempt.objects.bulk_update(attempts, fields, batch_size=200)
