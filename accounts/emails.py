"""Whose an email address is. Anyone can type any address, so only a confirmed one is an account's own."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import email_added, email_confirmed, email_removed
from django.conf import settings
from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import User


def owners_of(email: str) -> QuerySet[User]:
    """A site that sends no mail can confirm nothing. There the first to give an address has it."""
    addresses = EmailAddress.objects.filter(email=email.lower())
    if settings.MAIL_CONFIGURED:
        addresses = addresses.filter(verified=True)
    return User.objects.filter(pk__in=addresses.values("user"))


@receiver(email_added)
def make_first_address_the_main_one(email_address: EmailAddress, **kwargs: Any) -> None:
    """allauth waits for a confirmation, which a site without mail never sends."""
    email_address.set_as_primary(conditional=True)


@receiver(email_removed)
def keep_a_main_address(user: User, **kwargs: Any) -> None:
    if address := EmailAddress.objects.filter(user=user).order_by("-primary", "-verified", "pk").first():
        address.set_as_primary()


@receiver(email_confirmed)
def take_address_from_other_accounts(email_address: EmailAddress, **kwargs: Any) -> None:
    for other in EmailAddress.objects.filter(email=email_address.email).exclude(pk=email_address.pk):
        other.remove()
        keep_a_main_address(other.user)
