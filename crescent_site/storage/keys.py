"""Which secret key the data belongs to.

Guests' cookies are signed with it. Under another key each guest who visits gets a new cookie, and loses
their games for good.
"""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management.base import CommandError
from django.db import connection
from django.utils.crypto import salted_hmac

from accounts.models import Installation, Player
from crescent_site.environment import data_folder

SESSIONS_TRIED = 50


def current_keys() -> list[str]:
    """The key that signs, and then those that are still accepted."""
    return [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]


def fit_the_data(keys: list[str]) -> bool:
    """It reads only what every release has stored, so it can be asked before migrating."""
    if not _has_table(Player._meta.db_table) or not Player.objects.exists():
        return True
    if digest := _stored_digest():
        return digest in map(_digest, keys)
    # The data is from before keys were recorded. Logins show which is its own, and a later one cannot be.
    logins = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)[:SESSIONS_TRIED]
    if logins:
        return any(_is_signed_by(keys, data) for data in logins)
    return not all(key.startswith(data_folder.MADE_KEY_PREFIX) for key in keys)


def refuse_wrong_key() -> None:
    if not fit_the_data(current_keys()):
        raise CommandError(wrong_key_advice())


def wrong_key_advice() -> str:
    return (
        "The database belongs to another secret key. Without it, guests would lose their games. "
        f"Put the key back in {settings.DATA_DIR / data_folder.KEY_FILE} or in CRESCENT_SECRET_KEY. "
        "To change keys, name the old one in CRESCENT_OLD_SECRET_KEYS. "
        "If it is lost for good, run `crescent accept_key`."
    )


def accept_current_key() -> None:
    """From now on the data belongs to it."""
    data_folder.keep_new_key(settings.DATA_DIR, settings.SECRET_KEY)
    digest = _digest(settings.SECRET_KEY)
    if _has_table(Installation._meta.db_table) and _stored_digest() != digest:
        Installation.objects.update_or_create(pk=Installation.ID, defaults={"key_digest": digest})


def _stored_digest() -> str | None:
    if not _has_table(Installation._meta.db_table):
        return None
    return Installation.objects.values_list("key_digest", flat=True).first()


def _digest(key: str) -> str:
    return salted_hmac("crescent.installation", "", secret=key, algorithm="sha256").hexdigest()


def _is_signed_by(keys: list[str], session_data: str) -> bool:
    try:
        signing.loads(session_data, key=keys[0], fallback_keys=[*keys[1:]], salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def _has_table(name: str) -> bool:
    return name in connection.introspection.table_names()
