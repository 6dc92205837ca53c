from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_puzzles")]

    operations = [
        migrations.CreateModel(
            name="StoredChances",
            fields=[
                (
                    "key",
                    models.UUIDField(
                        help_text="A digest of the position's text.", primary_key=True, serialize=False
                    ),
                ),
                (
                    "share",
                    models.FloatField(help_text="Of its games from there, that the model player wins."),
                ),
                ("found_at", models.DateTimeField(auto_now=True, db_index=True)),
            ],
            options={"verbose_name_plural": "stored chances"},
        ),
    ]
