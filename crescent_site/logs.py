"""Logging to standard output, with secrets masked."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from crescent_site.environment import variables

MASK = "[hidden]"
_SECRET_PARTS = re.compile(
    r"""(?<=/)[\w:~=-]{20,}(?![\w.])  # A path segment long enough to be a share token or a reset key.
      | (?<=\S\?)[^\s"']+             # A query string, which may hold a ticket.
      | (?<=://)[^\s/@]+(?=@)         # The user and password of a URL.
    """,
    re.VERBOSE,
)


class MaskingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%S%z")
        # Masking a short password would garble ordinary words, and so give it away.
        self._secrets = [secret for secret in secrets if len(secret) >= 12]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        return "\n".join(
            line if line.startswith('  File "') else _SECRET_PARTS.sub(MASK, line)
            for line in text.split("\n")
        )


def level() -> str:
    return variables.choice("CRESCENT_LOG_LEVEL", "info", ["info", "warning", "error"]).upper()


def logging_config(level: str, secrets: Iterable[str] = ()) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"masking": {"()": MaskingFormatter, "secrets": list(secrets)}},
        "handlers": {
            "stdout": {
                "class": "logging.StreamHandler",
                "stream": "ext://sys.stdout",
                "formatter": "masking",
                "level": level,
            }
        },
        "root": {"handlers": ["stdout"], "level": "INFO"},
        "loggers": {
            # Django's own handlers are replaced, since they mask nothing.
            "django": {"handlers": []},
            "django.server": {"handlers": [], "propagate": True},
            # Its chatter about each connection says nothing that the failed request does not.
            "psycopg": {"level": "ERROR"},
            "filelock": {"level": "ERROR"},
        },
    }
