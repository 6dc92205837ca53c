from django.apps import AppConfig
from django.db.models.signals import post_delete, pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.players import guest_claimed
        from games.challenges.entries import close_entries, enter_game, move_guest_entries
        from games.challenges.matches import announce_result
        from games.coach.jobs import delete_task, move_guest_jobs
        from games.coach.reviews import review_later
        from games.models import Challenge, Job
        from games.play.commands import game_finished
        from games.play.seen import merge_players
        from games.play.storing import game_starting
        from games.puzzles.attempts import move_guest_attempts

        game_starting.connect(enter_game)
        game_finished.connect(announce_result)
        pre_delete.connect(close_entries, Challenge)
        guest_claimed.connect(merge_players)
        guest_claimed.connect(move_guest_entries)
        guest_claimed.connect(move_guest_attempts)
        guest_claimed.connect(move_guest_jobs)
        post_delete.connect(delete_task, Job)
        game_finished.connect(review_later)
