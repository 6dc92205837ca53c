import uuid

import django.db.models.deletion
from django.db import migrations, models

import games.models.sharing


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_cache_table"),
        ("games", "0005_won_on_the_day"),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=games.models.sharing.new_token, editable=False, max_length=24, unique=True
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, help_text="As typed for this challenge.", max_length=24),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="challenge", to="games.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChallengeEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game_id",
                    models.UUIDField(
                        default=uuid.uuid4,
                        help_text="No foreign key: the game is stored with its first move.",
                        unique=True,
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, help_text="As typed for this challenge.", max_length=24),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="games.challenge",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenge_entries",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "challenge entries",
                "constraints": [
                    models.UniqueConstraint(fields=("challenge", "player"), name="one_entry_per_player")
                ],
            },
        ),
    ]
