"""What review workers do. Each task names a game and its seq."""

from django.utils import timezone
from django_tasks import task

from games.coach import limits
from games.coach.analysis.bisection import bisect_bounds
from games.coach.analysis.review_bounds import turning_point, whole_bounds
from games.coach.analysis.search import Searcher
from games.models import Game, Review
from games.rules import RuleSet, deal


@task(queue_name=limits.REVIEWS)
def review_game(game_id: str, seq: int) -> None:
    wanted = Review.objects.filter(game_id=game_id, game__seq=seq)
    if not (review := wanted.select_related("game").first()):
        return
    searcher = Searcher(limits.review_seconds(extended=review.is_extended), wanted.exists)
    bounds = whole_bounds(review)
    wanted.update(**turning_point(bounds))
    for _ in bisect_bounds(bounds, searcher):
        wanted.update(**turning_point(bounds))
    wanted.update(finished_at=timezone.now())


@task(queue_name=limits.REVIEWS, priority=10)
def find_win(game_id: str, seq: int) -> None:
    wanted = Game.objects.filter(pk=game_id, seq=seq)
    if game := wanted.first():
        start = deal(game.deal, RuleSet(game.rules))
        Searcher(limits.WIN_SECONDS, wanted.exists).search(start, limits.WIN_SECONDS)
