from dataclasses import asdict
from typing import cast

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.addresses import is_local_path
from accounts.forms.auth import LoginForm
from accounts.forms.preferences import PreferencesForm
from accounts.models import USERNAME_TAKEN
from accounts.visitors import SiteRequest

DOUBLE_CLICK_SECONDS = 600


@require_safe
@login_required
def account(request: SiteRequest) -> HttpResponse:
    confirmed = EmailAddress.objects.filter(user=request.user, verified=True)
    return render(request, "accounts/account.html", {"has_confirmed_address": confirmed.exists()})


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> HttpResponse:
        response: HttpResponse
        cache.set(self._attempt_key(), True, DOUBLE_CLICK_SECONDS)
        try:
            response = super().form_valid(form)
        except IntegrityError:
            # Another request took the name after the form had checked it.
            form.add_error("username", USERNAME_TAKEN)
            response = self.form_invalid(form)
        return response

    def form_invalid(self, form: Form) -> HttpResponse:
        """After a double click the name is taken by the first click, whose answer the browser threw away."""
        if cache.get(self._attempt_key()):
            typed = {"login": form.data["username"], "password": form.data.get("password1")}
            login = LoginForm(typed, request=self.request)
            if login.is_valid():
                return cast(HttpResponse, login.login(self.request, redirect_url=self.get_success_url()))
        return cast(HttpResponse, super().form_invalid(form))

    def _attempt_key(self) -> str:
        """The same for one name from one browser, which its CSRF cookie tells from all others."""
        attempt = (self.request.COOKIES.get(settings.CSRF_COOKIE_NAME), self.request.POST.get("username"))
        return salted_hmac("sign-up", ascii(attempt)).hexdigest()


def addresses(request: SiteRequest) -> HttpResponse:
    """allauth says nothing when it holds a mail back, or when another tab has removed the address."""
    said = len(messages.get_messages(request))
    response: HttpResponse = allauth.email(request)
    is_silent = len(messages.get_messages(request)) == said
    if is_silent and "action_send" in request.POST and request.user.is_authenticated:
        messages.warning(request, _why_not_sent(request))
    return response


def _why_not_sent(request: SiteRequest) -> str:
    if not settings.MAIL_CONFIGURED:
        return _("This site sends no mail.")
    if request.POST.get("email") not in EmailAddress.objects.filter(user=request.user).values_list(
        "email", flat=True
    ):
        return _("That address is no longer on your account.")
    return _("A link was sent a moment ago. Look among your spam, or ask again in three minutes.")


def confirm_email(request: SiteRequest, key: str) -> HttpResponse:
    """allauth explains a used link when it is opened, but answers a second post with a bare 404."""
    try:
        return cast(HttpResponse, allauth.confirm_email(request, key=key))
    except Http404:
        return redirect(request.path)


def reset_password(request: SiteRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/reset_without_mail.html")
    response: HttpResponse = allauth.password_reset(request)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: SiteRequest) -> HttpResponse:
    if request.method == "POST":
        return _save_preferences(request)
    form = PreferencesForm(initial=asdict(request.visitor.preferences))
    return render(request, "accounts/preferences.html", {"form": form})


def _save_preferences(request: SiteRequest) -> HttpResponse:
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        reason = " ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        if request.htmx:
            return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=400)
        return render(request, "refused.html", {"reason": reason}, status=400)
    request.visitor.save_preferences(form.applied_to(request.visitor.preferences))
    if request.htmx:
        return HttpResponse(status=204)
    way_back = request.POST.get("next", "")
    if is_local_path(way_back):
        return HttpResponseRedirect(way_back)
    messages.success(request, _("Your preferences are saved."))
    return redirect("preferences")
