"""allauth's forms under allauth's field names, with the site's labels."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.emails import owners_of

LABELS = {
    "login": _("Username or email"),
    "username": _("Username"),
    "email": _("Email"),
    "password": _("Password"),
    "password1": _("New password"),
    "oldpassword": _("Current password"),
    "password2": _("The same password again"),
}
PASSWORD_ADVICE = _("At least 8 characters. Not a common password, all digits or close to your name.")


def _untaken(email: str) -> str:
    if owners_of(email).exists():
        raise get_adapter().validation_error("email_taken")
    return email


class Worded(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = LABELS.get(name, field.label)
            # Every field has a visible label, which a placeholder would only repeat.
            field.widget.attrs.pop("placeholder", None)
            if name in ("login", "username"):
                field.widget.attrs.update(
                    autocomplete="username", autocapitalize="none", spellcheck="false", dir="auto"
                )
            elif name == "password1":
                field.help_text = PASSWORD_ADVICE


class SignupForm(Worded, allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = LABELS["password"]
        self.fields["username"].help_text = _("No other player sees it.")
        self.fields["email"].label = _("Email (optional)")
        self.fields["email"].help_text = (
            _("Only to log in with, and to reset a forgotten password.")
            if settings.MAIL_CONFIGURED
            else _("Only to log in with: this site sends no mail.")
        )

    def clean_email(self) -> str:
        return _untaken(super().clean_email())


class LoginForm(Worded, allauth.LoginForm):  # type: ignore[misc]
    pass


class AddEmailForm(Worded, allauth.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        return _untaken(super().clean_email())


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(Worded, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(Worded, allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """An address that is not confirmed may be a stranger's, whom the link would let in."""
        email: str = super().clean_email()
        self.users = list(owners_of(email).filter(is_active=True))
        return email


class ResetPasswordKeyForm(Worded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass
