from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.players import guest_claimed
        from games.player_data.claims import move_guest_games

        guest_claimed.connect(move_guest_games)
