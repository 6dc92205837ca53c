from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def date_ratings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The last move of a rated attempt is the nearest thing stored to the time of its rating."""
    rated = apps.get_model("games", "Attempt").objects.filter(rating_change__isnull=False)
    rated.update(rated_at=models.F("played_at"))


class Migration(migrations.Migration):
    dependencies = [("games", "0012_gentle_level")]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="is_skipped",
            field=models.BooleanField(default=False, help_text="Put aside, and not played since."),
        ),
        migrations.AddField(
            model_name="attempt",
            name="rated_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.RunPython(date_ratings, migrations.RunPython.noop),
    ]
