"""All work that waits becomes a job with an owner, whose task names `run_job` and holds no arguments."""

from typing import Any
from uuid import UUID

from django.db import migrations, models
from django_tasks_db.models import get_date_max

RUN_JOB = {"task_path": "games.coach.jobs.run_job", "args_kwargs": {"args": [], "kwargs": {}}}
UNFINISHED = ("READY", "RUNNING")
OPENED, BACKGROUND = -8, -10


def convert_waiting_work(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    jobs, reviews, tasks = rows("games.Job"), rows("games.Review"), rows("django_tasks_database.DBTaskResult")
    owners = rows("games.Game").filter(pk=models.OuterRef("game_id")).values("player_id")
    jobs.update(player_id=models.Subquery(owners))

    for task in tasks.filter(status__in=UNFINISHED):
        arguments, asker = task.args_kwargs["args"], task.args_kwargs["kwargs"].get("asker")
        if asker:
            owner, _ = rows("accounts.Player").get_or_create(pk=UUID(asker))
            jobs.create(player=owner, kind="explore", position=arguments[0], task=task)
        elif len(arguments) == 3:
            jobs.filter(task=task).update(seconds_spent=arguments[2])
    tasks.update(**RUN_JOB)

    # Reviews from release 1.0.0 have no chances. The finished ones gain them, and the others begin again.
    without_chances = reviews.filter(chances=[])
    without_chances.filter(finished_at=None).update(
        last_winnable=None, first_lost=None, winning_line="", stage=None, mistake=""
    )
    due = reviews.filter(due_at__isnull=False) | without_chances.filter(finished_at__isnull=False)
    under_way = jobs.filter(kind="review", task__status__in=UNFINISHED).values("game_id")
    for review in due.exclude(game_id__in=under_way).select_related("game").order_by("due_at"):
        task = tasks.create(
            **RUN_JOB,
            queue_name="reviews",
            backend_name="default",
            priority=OPENED if review.due_at and review.is_opened else BACKGROUND,
            run_after=get_date_max(),
        )
        fields = {"player_id": review.game.player_id, "seq": review.game.seq, "task": task}
        jobs.update_or_create(game=review.game, kind="review", defaults=fields)
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0010_judge_times_and_entries")]

    operations = [
        migrations.RemoveConstraint("job", "one_job_per_errand"),
        migrations.RenameField("job", "errand", "kind"),
        migrations.AlterField(
            "job",
            "kind",
            models.CharField(
                max_length=8,
                choices=[
                    ("position", "Decide the position on the board"),
                    ("way-back", "Find the last winnable position"),
                    ("review", "Review the game"),
                    ("win", "Find a win for the deal"),
                    ("solve", "Decide a position that is no game's"),
                    ("explore", "Evaluate a position's moves"),
                ],
            ),
        ),
        migrations.AlterField(
            "job",
            "game",
            models.ForeignKey(
                "games.game", models.CASCADE, related_name="jobs", db_index=False, null=True, blank=True
            ),
        ),
        migrations.AlterField(
            "job",
            "seq",
            models.PositiveIntegerField(default=0, help_text="The game's seq when it was asked for."),
        ),
        migrations.AddField(
            "job",
            "position",
            models.CharField(max_length=255, blank=True, help_text="Empty for a job about a game."),
        ),
        migrations.AddField(
            "job",
            "seconds_spent",
            models.FloatField(default=0, help_text="Before it last stopped for a more urgent job."),
        ),
        migrations.AddField(
            "job",
            "player",
            models.ForeignKey("accounts.player", models.CASCADE, related_name="jobs", null=True),
        ),
        migrations.RunPython(convert_waiting_work),
        migrations.AlterField(
            "job", "player", models.ForeignKey("accounts.player", models.CASCADE, related_name="jobs")
        ),
        migrations.AddConstraint(
            "job", models.UniqueConstraint(fields=("game", "kind"), name="one_job_of_each_kind")
        ),
        migrations.RemoveIndex("review", "review_due"),
        migrations.RemoveField("review", "due_at"),
        migrations.RemoveField("review", "is_opened"),
    ]
