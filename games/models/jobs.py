"""Searches that players are waiting for, and the workers that run them."""

from datetime import datetime

from django.db import models
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from accounts.models import Player
from games.models.game import Game


class JobKind(models.TextChoices):
    POSITION = "position", "Decide the position on the board"
    WAY_BACK = "way-back", "Find the last winnable position"
    REVIEW = "review", "Review the game"
    WIN = "win", "Find a win for the deal"
    SOLVE = "solve", "Decide a position that is no game's"
    EXPLORE = "explore", "Evaluate a position's moves"


class Job(models.Model):
    """Work for a player, about a game or else a position. A game has at most one job of each kind."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=8, choices=JobKind)
    game = models.ForeignKey(
        Game, on_delete=models.CASCADE, related_name="jobs", db_index=False, null=True, blank=True
    )
    seq = models.PositiveIntegerField(default=0, help_text="The game's seq when it was asked for.")
    position = models.CharField(max_length=255, blank=True, help_text="Empty for a job about a game.")
    seconds_spent = models.FloatField(default=0, help_text="Before it last stopped for a more urgent job.")
    task = models.OneToOneField(DBTaskResult, on_delete=models.CASCADE, related_name="job")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "kind"], name="one_job_of_each_kind")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.game_id or self.position}"

    @property
    def priority(self) -> int:
        return self.task.priority

    @property
    def queued_at(self) -> datetime:
        return self.task.enqueued_at

    @property
    def running_since(self) -> datetime | None:
        return self.task.started_at if self.task.status == TaskResultStatus.RUNNING else None


class SolverState(models.TextChoices):
    """From best to worst."""

    READY = "ready"
    WARMING = "warming", "Compiling the solver"
    MISSING = "missing", "No solver on the worker's machine"
    ABSENT = "absent", "No worker"


class Heartbeat(models.Model):
    worker_id = models.CharField(primary_key=True, max_length=64)
    queue = models.CharField(max_length=32)
    state = models.CharField(max_length=8, choices=SolverState)
    at = models.DateTimeField(help_text="By the database's clock, which all machines share.")

    def __str__(self) -> str:
        return f"{self.worker_id} ({self.queue}): {self.state}"
