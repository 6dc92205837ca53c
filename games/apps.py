from django.apps import AppConfig
from django.db.models.signals import pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.models import Player
        from accounts.players import guest_claimed
        from games.challenges.entries import move_guest_entries
        from games.coach.reviews import review_later
        from games.play.commands import game_finished
        from games.player_data.claims import move_guest_games
        from games.player_data.deletion import delete_tasks
        from games.puzzles.claims import move_guest_attempts

        guest_claimed.connect(move_guest_games)
        guest_claimed.connect(move_guest_entries)
        guest_claimed.connect(move_guest_attempts)
        pre_delete.connect(delete_tasks, Player)
        game_finished.connect(review_later)
