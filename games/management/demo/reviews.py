"""Real reviews of a demo account's games, searched in this process so that no worker is needed."""

from uuid import UUID

from games.coach.reviewing import run_review
from games.models import Game, Review, Status
from games.solver import warm_up


def review_latest(player_id: UUID, most: int) -> int:
    """Review the games given up last. Returns how many there were."""
    warm_up()
    unreviewed = Game.objects.owned_by(player_id).filter(status=Status.GIVEN_UP, review=None)
    games = unreviewed.order_by("-ended_at")[: min(most, unreviewed.count())]
    for game in games:
        run_review(Review.objects.create(game=game))
    return len(games)
