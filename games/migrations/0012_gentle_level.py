"""Gentle becomes the default level. Only changed preferences are stored, so those who played on easy say so."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_easy(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.filter(player=models.OuterRef("player"))
    users = apps.get_model("accounts", "User").objects.using(database)
    for user in users.filter(models.Exists(games)).exclude(preferences__has_key="level"):
        users.filter(pk=user.pk).update(preferences=user.preferences | {"level": "easy"})


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_cache_table"), ("games", "0011_jobs_have_owners")]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="level",
            field=models.CharField(
                blank=True,
                choices=[("gentle", "Gentle"), ("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                help_text="Empty outside the catalogue.",
                max_length=6,
            ),
        ),
        migrations.RunPython(keep_easy, migrations.RunPython.noop),
    ]
