"""Playing an exercise. Its commands are replayed on a game that is never saved, so it counts as none."""

from datetime import timedelta
from uuid import UUID, uuid5

from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.players import lock_player
from games.models import Attempt, AttemptResult, ExerciseKind, Game, Slip, Status
from games.play.batches import Batch, SentCommand
from games.play.game_state import apply_command, blank_game
from games.play.receiving import RefusedError, StaleError, new_commands, play_until_refused
from games.puzzles.exercises import Exercise
from games.puzzles.judging import is_wrong
from games.puzzles.ratings import rate
from games.rules import Action, IllegalMoveError, parse_command

MOST_COMMANDS = 1_000
"""Every request replays them all."""
MISTAKE_RETURNS_AFTER = timedelta(days=3)
ATTEMPT_BYTES, COMMAND_BYTES = 500, 4


class Sitting:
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

    def play(self, sent: SentCommand) -> None:
        attempt = self.attempt
        if sent.command is Action.RESIGN:
            raise IllegalMoveError("This is no game, so there is nothing to give up.")
        if self.game.is_over:
            raise IllegalMoveError("You have solved it. To start afresh, choose Play it again.")
        if len(self.log) >= MOST_COMMANDS:
            raise IllegalMoveError(f"A try holds at most {MOST_COMMANDS:,} commands. Reload to start afresh.")
        self._apply(sent)
        attempt.commands = (attempt.commands + ("," if sent.joined else " ") + self.log[-1]).lstrip(", ")
        if self.game.is_over:
            attempt.is_solved, attempt.wrong_at = True, None
            self.decide(AttemptResult.SOLVED)
        elif attempt.wrong_at is None or self.game.depth < attempt.wrong_at:
            attempt.wrong_at = self.game.depth if is_wrong(self.exercise, self.game.line.position) else None
            if attempt.wrong_at:
                self.decide(AttemptResult.FAILED)
            elif not attempt.result and self.game.line.position not in self.exercise.steps:
                # Neither right nor wrong, so the player may leave it at that and meet it again.
                self._bring_back(MISTAKE_RETURNS_AFTER)

    def decide(self, result: AttemptResult) -> None:
        """Only the first result stands."""
        attempt = self.attempt
        if attempt.result:
            return
        attempt.result, solved = result, result is AttemptResult.SOLVED
        if attempt.counts and attempt.kind == ExerciseKind.PUZZLE and result is not AttemptResult.HELPED:
            attempt.rating_change = rate(attempt.player_id, attempt.key, solved=solved)
        self._bring_back(None if solved else MISTAKE_RETURNS_AFTER)

    def _bring_back(self, after: timedelta | None) -> None:
        if self.attempt.counts and self.attempt.kind == ExerciseKind.MISTAKE:
            self.attempt.due_at = timezone.now() + after if after else None

    def _apply(self, sent: SentCommand) -> None:
        apply_command(self.game, sent.command, self.game.started_at, joined=sent.joined)
        self.log.append(str(sent.command))
        if self.exercise.is_solved_at(self.game.line.position):
            self.game.status = Status.WON


def find_sitting(player_id: UUID, exercise: Exercise, round_asked: int | None = None) -> Sitting:
    """The round asked for, if it exists or may begin; else the one that the player should meet."""
    named = {"player_id": player_id, "kind": exercise.kind, "key": exercise.key}
    attempts = Attempt.objects.filter(**named)
    latest = attempts.order_by("-round").first()
    if latest and round_asked is not None and round_asked <= latest.round:
        return Sitting(exercise, attempts.filter(round=round_asked).first() or latest)
    counts = latest is None or _is_due(exercise, player_id)
    if latest and not _is_left_behind(latest, is_due=counts, wants_another=round_asked is not None):
        return Sitting(exercise, latest)
    number = latest.round + 1 if latest else 0
    return Sitting(
        exercise, Attempt(**named, round=number, slip=exercise.slip, theme=exercise.theme, counts=counts)
    )


@transaction.atomic
def submit(
    player_id: UUID, address: str, exercise: Exercise, round_asked: int | None, batch: Batch
) -> tuple[Sitting, RefusedError | None]:
    """Play and judge each new command, up to the first that is refused. Those before it are kept."""
    _lock(player_id, exercise)
    limits.spend("moves", player_id, len(batch.commands))
    sitting = find_sitting(player_id, exercise, round_asked)
    game, log, logged = sitting.game, sitting.log, len(sitting.log)
    try:
        fresh = new_commands(game, batch, lambda start, stop: log[start:stop])
    except StaleError as error:
        return sitting, error
    refusal = play_until_refused(game, fresh, sitting.play)
    if isinstance(refusal, limits.RateLimitError):
        raise refusal
    if len(log) > logged:
        _store(sitting.attempt, address, len(log) - logged)
    return sitting, refusal


@transaction.atomic
def note_help(player_id: UUID, address: str, exercise: Exercise, round_asked: int | None) -> Sitting:
    _lock(player_id, exercise)
    limits.spend("moves", player_id)
    sitting = find_sitting(player_id, exercise, round_asked)
    if not sitting.attempt.result:
        sitting.decide(AttemptResult.HELPED)
        _store(sitting.attempt, address, 0)
    return sitting


def _lock(player_id: UUID, exercise: Exercise) -> None:
    lock_player(player_id)
    # Another tab may have erased the game since the slip was read.
    if exercise.slip and not Slip.objects.select_for_update().filter(pk=exercise.slip.pk).first():
        raise Game.DoesNotExist


def _is_due(exercise: Exercise, player_id: UUID) -> bool:
    if exercise.slip is None:
        return False
    attempts = Attempt.objects.filter(slip=exercise.slip, player_id=player_id, counts=True)
    counted = attempts.order_by("-round").first()
    return bool(counted and counted.due_at and counted.due_at <= timezone.now())


def _is_left_behind(latest: Attempt, *, is_due: bool, wants_another: bool) -> bool:
    """A solved puzzle stays on show until the player asks to play it again. Anything else starts afresh."""
    is_full = len(latest.commands.replace(",", " ").split()) >= MOST_COMMANDS
    return is_due or is_full or (latest.is_solved and (wants_another or latest.kind != ExerciseKind.PUZZLE))


def _store(attempt: Attempt, address: str, commands: int) -> None:
    limits.spend_storage(address, commands * COMMAND_BYTES + (0 if attempt.pk else ATTEMPT_BYTES))
    attempt.save()
