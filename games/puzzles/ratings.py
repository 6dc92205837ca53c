"""A rated try is a match between the player and the puzzle."""

from uuid import UUID

from openskill.models import PlackettLuce

from games.models import PlayerRating, PuzzleRating
from games.puzzles.shipped import shipped_puzzles

NEW_PLAYER = 1200
NEW_PLAYER_DEVIATION, NEW_PUZZLE_DEVIATION = 200, 120
SETTLED_DEVIATION = 140
"""A dozen or more rated tries bring a player here. Until then their results say little about a puzzle."""

# With this beta, 400 points make odds of ten to one, as on Elo's scale. Tau keeps old ratings able to move.
_MODEL = PlackettLuce(beta=123, tau=10)


def rating_of(player_id: UUID) -> PlayerRating:
    stored = PlayerRating.objects.filter(pk=player_id).first()
    return stored or PlayerRating(player_id=player_id, value=NEW_PLAYER, deviation=NEW_PLAYER_DEVIATION)


def puzzle_rating(puzzle_id: str) -> PuzzleRating:
    stored = PuzzleRating.objects.filter(pk=puzzle_id).first()
    return stored or PuzzleRating(puzzle_id=puzzle_id, **_first_rating(puzzle_id))


def rate(player_id: UUID, puzzle_id: str, *, solved: bool, moves_puzzle: bool = True) -> int:
    """Store the new ratings and return the player's change. The caller holds the player's lock."""
    player = rating_of(player_id)
    before, moves_puzzle = round(player.value), moves_puzzle and player.deviation <= SETTLED_DEVIATION
    if moves_puzzle:
        locked = PuzzleRating.objects.select_for_update()
        puzzle = locked.get_or_create(pk=puzzle_id, defaults=_first_rating(puzzle_id))[0]
    else:
        puzzle = puzzle_rating(puzzle_id)
    sides = [[_MODEL.rating(side.value, side.deviation)] for side in (player, puzzle)]
    (new_player,), (new_puzzle,) = _MODEL.rate(sides, ranks=[0, 1] if solved else [1, 0])
    player.value, player.deviation = new_player.mu, new_player.sigma
    player.save()
    if moves_puzzle:
        puzzle.value, puzzle.deviation = new_puzzle.mu, new_puzzle.sigma
        puzzle.save()
    return round(player.value) - before


def _first_rating(puzzle_id: str) -> dict[str, float]:
    return {"value": shipped_puzzles()[puzzle_id].rating, "deviation": NEW_PUZZLE_DEVIATION}
