"""Where the site departs from allauth's defaults."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.addresses import client_address, is_local_path
from accounts.emails import owners_of
from accounts.models import USERNAME_TAKEN, User
from accounts.preferences import Preferences

logger = logging.getLogger(__name__)

SIGNUP_MAIL = "account/email/email_confirmation_signup"
MAIL_SENT_MESSAGE = "account/messages/email_confirmation_sent.txt"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": USERNAME_TAKEN,
        "username_password_mismatch": _("That username and password do not match."),
        "email_password_mismatch": _("That email address and password do not match."),
        "email_taken": _("Another account has this email address."),
        "enter_current_password": _("That is not your current password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        User._meta.get_field("username").run_validators(username)
        if not shallow and User.objects.named(username).exists():
            raise self.validation_error("username_taken")
        return username

    def clean_email(self, email: str) -> str:
        """The form takes longer addresses than the column holds."""
        User._meta.get_field("email").run_validators(email)
        return email

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Every way to type a name reaches the same account, and the same count of wrong passwords."""
        if user := User.objects.named(credentials.get("username", "")).first():
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Wrong guesses count against one password, so a new one ends a lock-out, however it was set.

        allauth's own key has the Host header in it, which gives each port or alias a count of its own.
        """
        login = str(credentials.get("email", credentials.get("username", ""))).lower()
        user = User.objects.named(login).first() or owners_of(login).first()
        return f"{login}:{user.password}" if user else login

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def is_safe_url(self, url: str) -> bool:
        return is_local_path(url)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """The main address too: `accounts.emails` then makes another the main one."""
        return True

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.MAIL_CONFIGURED:
            return
        chosen = Preferences.from_stored(context["user"].preferences).language if "user" in context else ""
        try:
            with translation.override(chosen or translation.get_language()):
                super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            logger.error("Mail could not be sent: %s", type(error).__name__)
            # allauth has already counted this mail, and would hold back the next for three minutes.
            ratelimit.clear(self.request, action="confirm_email", key=email.lower())
            self.request.mail_failed = True
            messages.error(self.request, _("The email could not be sent. Please try again later."))
            # A sign-up goes on without its mail. Any other page would now claim to have sent one.
            if template_prefix != SIGNUP_MAIL:
                raise ImmediateHttpResponse(HttpResponseRedirect(self.request.path)) from None

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        message_context: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        was_sent = settings.MAIL_CONFIGURED and not getattr(request, "mail_failed", False)
        if message_template != MAIL_SENT_MESSAGE or was_sent:
            super().add_message(request, level, message_template, message_context, **kwargs)
