"""A model of a person playing: it looks a little way ahead, judges roughly, slips, and never undoes.

Numba is imported by the first game, not by this package.
"""

from games.solver.fallible.habits import CASUAL, FALLIBLE, RANDOM, Habits
from games.solver.fallible.playouts import Playouts, game_seed, play_game

__all__ = ["CASUAL", "FALLIBLE", "RANDOM", "Habits", "Playouts", "game_seed", "play_game"]
