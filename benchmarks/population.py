"""Fills the database that the environment names, and prints a session key for each account that it makes."""

import argparse

import django

BATCHES = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=1)
    parser.add_argument("--own-games", type=int, default=0, help="for the first account")
    parser.add_argument("--other-games", type=int, default=0, help="for guests")
    args = parser.parse_args()

    django.setup()
    from django.db import transaction
    from django.test import Client

    from accounts.models import User
    from benchmarks.strangers import Strangers
    from games.management.demo import fill_history

    with transaction.atomic():
        users = [User.objects.create_user(f"player{number}") for number in range(args.accounts)]
        for user in users:
            client = Client()
            client.force_login(user)
            print(client.cookies["sessionid"].value)
    if args.other_games:
        with Strangers(args.other_games) as strangers:
            # In turns, so that the account's rows lie scattered among the others as they would after years.
            for batch in range(BATCHES):
                fill_history(users[0].player_id, args.own_games // BATCHES, seed=batch)
                strangers.add_games(args.other_games // BATCHES)


if __name__ == "__main__":
    main()
