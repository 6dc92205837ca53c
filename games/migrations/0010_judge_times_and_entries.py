from itertools import dropwhile, groupby
from uuid import uuid4

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Greatest

QUICKEST_GESTURE_MS, QUICKEST_WIN_MS = 250, 5_000


def judge_stored_times(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """As `games.play.clock.quickest_win_ms` judges a new win."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    slowest_doubted = Greatest(F("depth") * QUICKEST_GESTURE_MS, QUICKEST_WIN_MS)
    doubted = games.filter(status="won", elapsed_ms__lt=slowest_doubted)
    for game_id, steps, elapsed_ms in list(doubted.values_list("pk", "steps", "elapsed_ms")):
        moves = [steps[at : at + 2] for at in range(0, len(steps), 3)]
        by_hand = dropwhile(lambda move: move[1] in "+-.", reversed(moves))
        if elapsed_ms < max(sum(QUICKEST_GESTURE_MS for _ in groupby(by_hand)), QUICKEST_WIN_MS):
            games.filter(pk=game_id).update(is_timed=False)


def judge_stored_entries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Where a stranger played a challenge's board, its taker gets a new one. The other games are marked."""
    entries = apps.get_model("games", "ChallengeEntry").objects.using(schema_editor.connection.alias)
    games = apps.get_model("games", "Game").objects.filter(pk=OuterRef("game_id"))
    for entry in entries.filter(Exists(games.exclude(player_id=OuterRef("player_id")))):
        entries.filter(pk=entry.pk).update(game_id=uuid4())
    answers = games.model.objects.using(schema_editor.connection.alias)
    answers.filter(pk__in=entries.values("game_id")).update(is_challenge=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0009_believable_times_and_rematches")]

    operations = [
        migrations.RunPython(judge_stored_times, migrations.RunPython.noop),
        migrations.RunPython(judge_stored_entries, migrations.RunPython.noop),
    ]
