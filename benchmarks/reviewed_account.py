"""Makes an account whose every finished game has a review and three slips, and prints a session key for it.

The games have no logs, which statistics never read. The reviews are made up, at the size of real ones.
"""

import argparse
from random import Random
from uuid import UUID

import django


def add_reviews(player_id: UUID) -> None:
    from games.coach.analysis.slip_kinds import SlipKind
    from games.models import Game, Mistake, Review, Slip, Status
    from games.rules import RESHUFFLES, RuleSet, deal

    chance, reviews, slips = Random(0), [], []
    shown = {"position": str(deal(1, RuleSet.STANDARD)), "played": "r", "better": "g+", "better_chances": 0.9}
    for game in Game.objects.owned_by(player_id).exclude(status=Status.PLAYING):
        chances = [chance.randrange(100) / 100 for _ in range(game.depth + 1)]
        review = Review(game=game, finished_at=game.ended_at, chances=chances)
        if game.status == Status.GIVEN_UP:
            review.stage, review.mistake = chance.randint(0, RESHUFFLES), chance.choice(Mistake.values)
        reviews.append(review)
        for move, kind in enumerate(chance.choices(list(SlipKind), k=3), start=1):
            slips.append(
                Slip(game=game, move=move, kind=kind, before=0.9, after=chance.random() / 2, **shown)
            )
    Review.objects.bulk_create(reviews, batch_size=1000)
    Slip.objects.bulk_create(slips, batch_size=1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    args = parser.parse_args()

    django.setup()
    from django.test import Client

    from accounts.models import User
    from games.management.demo import fill_history

    user, client = User.objects.create_user("player"), Client()
    fill_history(user.player_id, args.games, logs=False)
    add_reviews(user.player_id)
    client.force_login(user)
    print(client.cookies["sessionid"].value)


if __name__ == "__main__":
    main()
