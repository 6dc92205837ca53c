from django.apps import AppConfig
from django.db.models.signals import post_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.players import guest_claimed
        from games.challenges.entries import move_guest_entries
        from games.coach.jobs import delete_task, move_guest_jobs
        from games.coach.reviews import review_later
        from games.models import Job
        from games.play.commands import game_finished
        from games.player_data.claims import move_guest_games
        from games.puzzles.claims import move_guest_attempts

        guest_claimed.connect(move_guest_games)
        guest_claimed.connect(move_guest_entries)
        guest_claimed.connect(move_guest_attempts)
        guest_claimed.connect(move_guest_jobs)
        post_delete.connect(delete_task, Job)
        game_finished.connect(review_later)
