"""A login names its authentication backend, and ends if the site no longer has one of that name."""

from django.apps.registry import Apps
from django.contrib.auth import BACKEND_SESSION_KEY
from django.core import signing
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

OLD = "accounts.sessions.AuthenticationBackend"
NEW = "allauth.account.auth_backends.AuthenticationBackend"
SALT = "django.contrib.sessions.SessionStore"
BATCH = 500


def rename_backend(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    sessions, last_key = apps.get_model("sessions", "Session").objects.order_by("pk"), ""
    while batch := list(sessions.filter(pk__gt=last_key)[:BATCH]):
        for session in batch:
            try:
                data = signing.loads(session.session_data, salt=SALT)
            except signing.BadSignature:
                continue  # Signed with a key that was given up, so no longer a login.
            if data.get(BACKEND_SESSION_KEY) == OLD:
                session.session_data = signing.dumps(
                    data | {BACKEND_SESSION_KEY: NEW}, salt=SALT, compress=True
                )
        sessions.bulk_update(batch, ["session_data"])
        last_key = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_installation_and_visits"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backend, migrations.RunPython.noop)]
