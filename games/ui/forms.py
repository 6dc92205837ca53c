"""Fields that more than one form uses."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.forms import BaseForm
from django.utils.formats import get_format

from games.rules import NotationError, parse_deal_number
from games.ui.wording import error_message


class NotationField(forms.CharField):
    """Cleans to what one of the rules' parsers reads, or to `empty_value` when left blank."""

    def __init__(self, parse: Callable[[str], object], *, empty_value: Any = None, **options: Any) -> None:
        super().__init__(empty_value=empty_value, **options)
        self.parse = parse

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.parse(text) if text else text
        except NotationError as error:
            raise forms.ValidationError(error_message(error)) from None


def parse_written_deal(text: str) -> int:
    """As the site writes a deal's number in the player's language: "1.234" in German."""
    return parse_deal_number(text.replace(get_format("THOUSAND_SEPARATOR"), ","))


def named_errors(form: BaseForm) -> list[str]:
    """Each error after the name of its parameter, for input that no visible field stands for."""
    return [f"{name}: {error}" for name, errors in form.errors.items() for error in errors]
