from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce


def outdate_reviews(apps: Any, schema_editor: Any) -> None:
    """Reviews and stored chances so far came from a weaker judge, and hints kept no note of their move."""
    apps.get_model("games.Review").objects.exclude(finished_at=None, chances=[]).update(is_outdated=True)
    apps.get_model("games.StoredChances").objects.all().delete()
    next_command = apps.get_model("games.LogEntry").objects.filter(
        game_id=models.OuterRef("game_id"), seq=models.OuterRef("seq")
    )
    played = Coalesce(models.Subquery(next_command.values("command")[:1]), models.Value(""))
    apps.get_model("games.HintEntry").objects.filter(kind="hint").update(moves=played)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_skipped_and_rated_attempts")]

    operations = [
        migrations.AddField(
            "hintentry",
            "moves",
            models.TextField(blank=True, default="", db_default="", help_text="Those that the hint offered."),
        ),
        migrations.AddField(
            "review",
            "is_outdated",
            models.BooleanField(
                default=False,
                db_default=False,
                help_text="An earlier judge made it, so it is judged again when used.",
            ),
        ),
        migrations.AddField(
            "slip",
            "is_fatal",
            models.BooleanField(default=False, db_default=False, help_text="Proven to have lost the game."),
        ),
        migrations.AddField(
            "slip",
            "winning_line",
            models.TextField(
                blank=True, default="", db_default="", help_text="It begins with the better play."
            ),
        ),
        migrations.AddField(
            "slip",
            "is_withdrawn",
            models.BooleanField(
                default=False,
                db_default=False,
                help_text="A later review cleared the move. Attempts at it are kept.",
            ),
        ),
        migrations.RunPython(outdate_reviews, migrations.RunPython.noop),
    ]
