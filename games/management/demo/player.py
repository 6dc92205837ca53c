"""A make-believe player, who thinks, takes wrong turns, and gets better with `skill` (0 to 1)."""

from collections.abc import Iterable
from datetime import timedelta
from random import Random

from games.models import Game, LogEntry
from games.play.clock import MILLISECOND
from games.play.game_state import apply_command
from games.rules import (
    Action,
    Build,
    Command,
    Move,
    Position,
    Reshuffle,
    Undo,
    foundation_moves,
    legal_moves,
    play,
)

LONGEST_THOUGHT = timedelta(seconds=25)
MOST_IDLE_BUILDS = 8
CHANCE_OF_QUITTING_EARLY = 0.15


class DemoPlayer:
    """One unsaved game being played. `log` collects its commands."""

    def __init__(self, game: Game, skill: float, chance: Random) -> None:
        self.game, self.skill, self.chance = game, skill, chance
        self.log: list[LogEntry] = []
        self._pace = (6 - 3 * skill) * chance.uniform(0.75, 1.3)
        self._detour_rate = 0 if chance.random() < skill / 2 else 0.02

    def follow(self, line: Iterable[Move]) -> None:
        """Play the line, now and then trying something else first and taking it back."""
        for move in line:
            if self.chance.random() < self._detour_rate:
                self._detour()
            self.send(move)

    def muddle_through(self) -> None:
        """Play with no plan until nothing seems to help, then give up."""
        idle_builds = 0
        while not self.game.is_over:
            position = self.game.line.position
            command = self._impulse(position, has_patience=idle_builds < MOST_IDLE_BUILDS)
            idle_builds = idle_builds + 1 if isinstance(command, Build) else 0
            self.send(command)

    def send(self, command: Command) -> None:
        game = self.game
        thought = min(timedelta(seconds=self.chance.expovariate(1 / self._pace)), LONGEST_THOUGHT)
        at = game.last_played_at + thought if game.seq else game.started_at
        self.log.append(apply_command(game, command, at, time_ms=(at - game.started_at) // MILLISECOND))

    def _detour(self) -> None:
        played = 0
        for _ in range(self.chance.randint(1, 3)):
            position = self.game.line.position
            if options := [move for move in legal_moves(position) if not play(position, move).is_won]:
                self.send(self.chance.choice(options))
                played += 1
        if played:
            self.send(Undo(played))

    def _impulse(self, position: Position, *, has_patience: bool) -> Command:
        is_hasty = position.reshuffles_left and self.chance.random() < 0.025 * (1 - self.skill)
        if not is_hasty:
            if homes := foundation_moves(position):
                return self.chance.choice(homes)
            builds = [move for move in legal_moves(position) if isinstance(move, Build)]
            freeing = [move for move in builds if foundation_moves(play(position, move))]
            if builds and has_patience:
                return self.chance.choice(freeing or builds)
        keeps_heart = position.reshuffles_left and self.chance.random() > CHANCE_OF_QUITTING_EARLY
        return Reshuffle() if keeps_heart else Action.RESIGN
