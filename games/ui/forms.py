"""Fields that more than one form uses."""

from typing import Any

from django import forms
from django.forms import BaseForm
from django.utils.formats import get_format

from games.rules import NotationError, parse_deal_number
from games.ui.wording import error_message


class DealNumberField(forms.CharField):
    """Cleans to a number, or to None when left blank."""

    def clean(self, value: Any) -> int | None:
        # As the site writes a deal's number in the player's language: "1.234" in German.
        text = super().clean(value).replace(get_format("THOUSAND_SEPARATOR"), ",")
        try:
            return parse_deal_number(text) if text else None
        except NotationError as error:
            raise forms.ValidationError(error_message(error)) from None


def named_errors(form: BaseForm) -> list[str]:
    """Each error after the name of its parameter, for input that no visible field stands for."""
    return [f"{name}: {error}" for name, errors in form.errors.items() for error in errors]
