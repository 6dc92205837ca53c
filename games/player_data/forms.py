from allauth.account.forms import ReauthenticateForm
from django import forms
from django.http import QueryDict

from accounts.models import User


class GuestConfirmationForm(forms.Form):
    confirm = forms.BooleanField(
        label="Erase all my games for good",
        error_messages={"required": "Tick the box to confirm. Nothing has been erased."},
    )


def confirmation_form(user: User | None, data: QueryDict | None) -> forms.Form:
    """An account confirms with its password, and wrong guesses are limited as they are at login."""
    if user is None:
        return GuestConfirmationForm(data)
    form: forms.Form = ReauthenticateForm(data, user=user)
    return form
