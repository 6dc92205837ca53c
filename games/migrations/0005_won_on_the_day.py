from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

DAY = timedelta(days=1)
LAST_MIDNIGHT_ON_EARTH = timedelta(hours=12)


def judge_stored_wins(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The zone of a win was never stored. An account may have chosen one; all others get the benefit of doubt."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    wins = games.filter(status="won", daily_date__isnull=False).values_list(
        "pk", "daily_date", "started_at", "ended_at", "player__user__preferences"
    )
    zones = available_timezones()
    for game_id, day, started_at, ended_at, preferences in list(wins):
        if (zone := (preferences or {}).get("time_zone")) in zones:
            midnight = datetime.combine(day + DAY, time(), ZoneInfo(zone))
        else:
            # The day had begun for the player when the game did, so it ended within a day of that.
            midnight = min(
                datetime.combine(day + DAY, time(), UTC) + LAST_MIDNIGHT_ON_EARTH, started_at + DAY
            )
        if ended_at < midnight:
            games.filter(pk=game_id).update(won_on_the_day=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_games_from_a_position"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="won_on_the_day",
            field=models.BooleanField(
                default=False, help_text="A daily deal won before midnight, where the player was at the time."
            ),
        ),
        migrations.RunPython(judge_stored_wins, migrations.RunPython.noop),
    ]
