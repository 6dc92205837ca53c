"""SQLite's own check of a database file."""

import sqlite3


def damage_in(database: sqlite3.Connection) -> list[str]:
    """The first few faults, a line each. Empty for a sound file."""
    try:
        found = [" ".join(fault.split()) for (fault,) in database.execute("PRAGMA integrity_check(10)")]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        # Bad enough damage stops the check itself.
        return [str(error)]
    return [] if found == ["ok"] else found
