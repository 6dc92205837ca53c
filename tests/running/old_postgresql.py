"""Run with a release's SQLite file: fills the PostgreSQL of `DATABASE_URL` as that release would have."""

import sqlite3
import sys

import django
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


def main(path):
    django.setup()
    source = sqlite3.connect(path)
    last_of_each_app = dict(source.execute("SELECT app, name FROM django_migrations ORDER BY id"))
    MigrationExecutor(connection).migrate(list(last_of_each_app.items()))
    with transaction.atomic(), connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - {"django_migrations"}:
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{name}"' for name, *_ in rows.description)
            # A migration may have put a row there.
            cursor.execute(f"DELETE FROM {table}")
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            for sequence in connection.introspection.get_sequences(cursor, table):
                cursor.execute(
                    "SELECT setval(%s, max({column})) FROM {table}".format(**sequence), [sequence["name"]]
                )


if __name__ == "__main__":
    main(sys.argv[1])
