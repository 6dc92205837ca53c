"""Making and revoking a game's read-only link, and what watching someone's win means for the watcher."""

from uuid import UUID

from accounts.models import Player
from games.models import Game, SeenWin, ShareLink
from games.play.practice import note_win_shown
from games.rules import RuleSet


def share(game: Game) -> ShareLink:
    """A game has one link at most, so asking twice gives the same one."""
    return ShareLink.objects.get_or_create(game=game)[0]


def revoke(game: Game) -> None:
    ShareLink.objects.filter(game=game).delete()


def note_win_watched(
    player_id: UUID, rules: RuleSet, number: int | None, *, store_visitor: bool = False
) -> None:
    """Note a shown win once, however often its page is loaded. A mere look makes no row for a newcomer."""
    if number is None:
        return
    is_known = store_visitor or Player.objects.filter(pk=player_id).exists()
    if is_known and not SeenWin.objects.filter(player_id=player_id, rules=rules, deal=number).exists():
        note_win_shown(player_id, rules, number)
