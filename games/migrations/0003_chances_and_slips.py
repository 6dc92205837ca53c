import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def mark_wins_shown(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Until now, asking for a review was asking to see its winning line."""
    apps.get_model("games", "Review").objects.using(schema_editor.connection.alias).update(is_win_shown=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_runs_and_play_time"),
    ]

    operations = [
        migrations.CreateModel(
            name="Slip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("move", models.PositiveIntegerField(help_text="Its number in the reviewed line, from 1.")),
                ("position", models.CharField(help_text="Before it.", max_length=255)),
                ("played", models.CharField(max_length=3)),
                ("better", models.TextField(help_text="One or more moves to play instead.")),
                ("before", models.FloatField()),
                ("after", models.FloatField()),
                ("better_chances", models.FloatField()),
                (
                    "kind",
                    models.CharField(
                        help_text="A value of games.coach.analysis.slip_kinds.SlipKind.", max_length=24
                    ),
                ),
            ],
            options={
                "ordering": ["game_id", "move"],
            },
        ),
        migrations.AddField(
            model_name="review",
            name="best_move",
            field=models.PositiveIntegerField(blank=True, help_text="The one that gained most.", null=True),
        ),
        migrations.AddField(
            model_name="review",
            name="chances",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="From 0 to 1, for the start and after each move. An estimate.",
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="due_at",
            field=models.DateTimeField(
                blank=True, help_text="Since when it waits for an idle worker.", null=True
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="is_opened",
            field=models.BooleanField(default=False, help_text="The player came to look, so it goes first."),
        ),
        migrations.AddField(
            model_name="review",
            name="is_win_shown",
            field=models.BooleanField(default=False, help_text="The player chose to see the winning line."),
        ),
        migrations.AddField(
            model_name="review",
            name="line",
            field=models.TextField(
                blank=True, help_text="The moves reviewed, unless they are the game's final line."
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["-is_opened", "-due_at"],
                name="review_due",
            ),
        ),
        migrations.AddField(
            model_name="slip",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="slips",
                to="games.game",
            ),
        ),
        migrations.AddConstraint(
            model_name="slip",
            constraint=models.UniqueConstraint(fields=("game", "move"), name="one_slip_per_move"),
        ),
        migrations.RunPython(mark_wins_shown, migrations.RunPython.noop),
    ]
