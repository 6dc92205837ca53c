import secrets
from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from accounts.models import User
from games.coach.reviewing import run_review
from games.management.demo import fill_history
from games.models import Game, Review, Status
from games.solver import is_available, warm_up

MOST_GAMES = 100_000


class Command(BaseCommand):
    help = "Create a new account and fill it with games really played through the rules."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=240, help="how many (default: %(default)s)")
        parser.add_argument("--username", default="demo", help="must not be taken (default: %(default)s)")
        parser.add_argument("--password", help="default: a random one, which is printed")
        parser.add_argument(
            "--reviews", type=int, default=0, help="review this many games given up; needs the solver"
        )
        parser.add_argument("--seed", type=int, default=0, help="another seed plays other games")

    def handle(
        self,
        *args: Any,
        games: int,
        username: str,
        password: str | None,
        reviews: int,
        seed: int,
        **options: Any,
    ) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games must be from 1 to {MOST_GAMES:,}, not {games}.", returncode=2)
        if reviews < 0:
            raise CommandError(f"--reviews must be 0 or more, not {reviews}.", returncode=2)
        if reviews and not is_available():
            raise CommandError("--reviews needs the solver, and Numba is not installed.", returncode=2)
        try:
            User._meta.get_field("username").clean(username, None)
            get_adapter().clean_username(username)
        except ValidationError as error:
            raise CommandError(f"--username {username!r}: {error.messages[0]}", returncode=2) from None
        secret = password or secrets.token_urlsafe(9)
        user = User.objects.create_user(username, password=secret)
        # Said first: if the rest is interrupted, the account is still there with the games stored so far.
        self.stdout.write(f"Log in as {username}" + ("" if password else f" with the password {secret}"))
        fill_history(user.player_id, games, seed=seed)
        self.stdout.write(f"Games stored: {games:,}.")
        if reviews:
            self.stdout.write(f"Games reviewed: {review_latest(user.player_id, reviews):,}.")


def review_latest(player_id: UUID, most: int) -> int:
    """Review the latest lost games in this process, so that no worker is needed. Returns how many."""
    warm_up()
    unreviewed = Game.objects.owned_by(player_id).filter(status=Status.GIVEN_UP, review=None)
    games = unreviewed.order_by("-ended_at")[: min(most, unreviewed.count())]
    for game in games:
        run_review(Review.objects.create(game=game))
    return len(games)
