"""Usernames in any script: which are allowed, and which count as the same name."""

import re
import unicodedata
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 150
# Besides Django's usual five: marks that are part of spelling in Catalan, Japanese, Tibetan and Hebrew.
PUNCTUATION = frozenset("@.+-_·・་׳״")
# Persian and the scripts of India need these between letters.
JOINERS = frozenset("\u200c\u200d")
# Joiners, fillers and variation selectors draw nothing, so they cannot tell two names apart.
INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def username_key(username: str) -> str:
    """Equal for names that differ only in letter case, width or encoding. No database folds all three."""
    visible = INVISIBLE.sub("", unicodedata.normalize("NFKC", username))
    # Turkish pairs I with ı and İ with i, so all four must meet.
    folded = visible.casefold().replace("i\u0307", "i").replace("ı", "i")
    return unicodedata.normalize("NFKC", folded)


def validate_username(username: str) -> None:
    """Django's own validator refuses combining marks, and with them most names in Hindi, Thai or Tamil."""
    for character in username:
        if unicodedata.category(character)[0] not in "LMN" and character not in PUNCTUATION | JOINERS:
            raise ValidationError(_("Use letters, digits and . _ - + @, with no spaces."), code="invalid")
    key = username_key(username)
    if not any(character.isalnum() for character in key) or unicodedata.category(key[0]).startswith("M"):
        raise ValidationError(_("Start with a letter or a digit."), code="invalid")


class UsernameKeyField(models.TextField[str, str]):
    """Follows `username` on every write, `bulk_create` included."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = username_key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key
