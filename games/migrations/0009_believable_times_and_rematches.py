import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_stored_chances"),
    ]

    operations = [
        migrations.AddField(
            model_name="challengeentry",
            name="friend_has_news",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="challengeentry",
            name="friends_rematch",
            field=models.UUIDField(blank=True, help_text="That game's id.", null=True, unique=True),
        ),
        migrations.AddField(
            model_name="challengeentry",
            name="sender_has_news",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="challengeentry",
            name="senders_rematch",
            field=models.UUIDField(blank=True, help_text="That game's id.", null=True, unique=True),
        ),
        migrations.AddField(
            model_name="game",
            name="is_timed",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="Off if the time was cut short, or no hand could reach it. It then sets no record.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="is_challenge",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It answers one. Other games' boards need not look.",
            ),
        ),
        migrations.AlterField(
            model_name="challengeentry",
            name="game_id",
            field=models.UUIDField(
                db_index=True,
                default=uuid.uuid4,
                help_text="No foreign key: the game is stored with its first move. A daily may answer several.",
            ),
        ),
    ]
