from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max
from django.utils import timezone


def start_the_clean_up_clock(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """From the newest player, not from now: the clock may be wrong at this very moment."""
    newest = apps.get_model("accounts", "Player").objects.aggregate(at=Max("created_at"))["at"]
    apps.get_model("accounts", "Installation").objects.create(pk=1, cleaned_at=newest or timezone.now())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_cache_table")]

    operations = [
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                (
                    "key_digest",
                    models.CharField(
                        blank=True, help_text="Of the secret key that the data belongs to.", max_length=64
                    ),
                ),
                ("cleaned_at", models.DateTimeField(default=timezone.now)),
                (
                    "gaps",
                    models.JSONField(
                        default=list, help_text="Long spans with no clean-up, as pairs of Unix times."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="visited_at",
            field=models.DateTimeField(
                blank=True, help_text="When this guest last opened a page, to the hour.", null=True
            ),
        ),
        migrations.RunPython(start_the_clean_up_clock, migrations.RunPython.noop),
    ]
