from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_judge_reviews_again"),
    ]

    operations = [
        migrations.AlterField(
            model_name="hintentry",
            name="kind",
            field=models.CharField(
                choices=[("hint", "Hint"), ("light", "Light"), ("offer", "Offer")], max_length=5
            ),
        ),
    ]
