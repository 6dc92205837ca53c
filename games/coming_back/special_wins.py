"""What was special about a win, against the games that came before it."""

from django.db.models import Count, Min, Q

from games import catalogue
from games.models import Game, Status
from games.rules import RuleSet
from games.ui.durations import clock


def what_was_special(game: Game) -> list[str]:
    if game.status != Status.WON or game.is_practice or game.deal is None:
        return []
    return [sentence for sentence in (_record(game), _against_known_line(game, game.deal)) if sentence]


def _record(game: Game) -> str:
    """As in the statistics, a repeat sets no best time."""
    wins = (
        Game.objects.owned_by(game.player_id).counted().filter(status=Status.WON, ended_at__lt=game.ended_at)
    )
    earlier = wins.aggregate(
        count=Count("pk"), best=Min("elapsed_ms", filter=Q(is_repeat=False, is_timed=True))
    )
    if not earlier["count"]:
        return "This is your first win."
    can_be_record = game.is_timed and not game.is_repeat
    if can_be_record and earlier["best"] and game.elapsed_ms // 1000 < earlier["best"] // 1000:
        return f"This is your best time. It was {clock(earlier['best'])}."
    return ""


def _against_known_line(game: Game, deal: int) -> str:
    entry = catalogue.lookup(RuleSet(game.rules), deal)
    if entry is None:
        return ""
    known = len(entry.line)
    if game.moves < known:
        return f"You beat the shortest win that we knew, which takes {known} moves."
    if game.moves == known:
        return f"You matched the shortest win that we know, of {known} moves."
    return f"The shortest win that we know takes {known} moves."
