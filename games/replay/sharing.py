"""Making and revoking a game's read-only link."""

from django.db import transaction

from games.models import Game, ShareLink
from games.play.storing import lock_owner


@transaction.atomic
def share(game: Game) -> ShareLink:
    """A game has one link at most, so asking twice gives the same one."""
    lock_owner(game)
    return ShareLink.objects.get_or_create(game=game)[0]


def revoke(game: Game) -> None:
    ShareLink.objects.filter(game=game).delete()
