"""Seeing into PostgreSQL's locks."""

from django.db import connection


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        # Within a transaction, PostgreSQL would go on showing the first answer.
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        )
        return cursor.fetchone()
