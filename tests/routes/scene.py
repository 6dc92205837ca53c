"""An owner with something behind every route, and the others who may come asking."""

from contextlib import contextmanager
from copy import deepcopy

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from drivers.stored_games import store_game
from drivers.table import PASSWORD
from drivers.vectors import winning_moves
from games.models import Challenge, Review, ShareLink, Slip
from games.puzzles.shipped import shipped_puzzles
from games.replay.packing import pack
from games.rules import deal
from tests.routes.routes import ROUTES

OWNER_NAME = "the-owner"
CSRF_TOKEN = "t" * 32


class Scene:
    def __init__(self):
        owner = User.objects.create_user(OWNER_NAME, password=PASSWORD)
        stranger = User.objects.create_user("stranger", password=PASSWORD)
        self.clients = {"owner": _client(owner), "stranger": _client(stranger), "guest": _client(None)}

        playing = store_game(owner.player_id, "g+ ie")
        given_up = store_game(owner.player_id, "g+ ie r resign")
        line = " ".join(winning_moves()[2:])
        Review.objects.create(
            game=given_up, finished_at=timezone.now(), last_winnable=2, winning_line=line, is_win_shown=True
        )
        estimates = {"before": 0.6, "after": 0.2, "better_chances": 0.6, "kind": "buried-card"}
        Slip.objects.create(
            game=given_up, move=1, position=str(deal(1)), played="ie", better="g+", **estimates
        )
        EmailAddress.objects.create(user=stranger, email="someone@example.org", verified=True)
        address = EmailAddress.objects.create(user=stranger, email="unconfirmed@example.org")
        today = timezone.localdate()

        self.secrets = [OWNER_NAME, str(playing.id), str(given_up.id), owner.player_id.hex]
        self.values = {
            "player": owner.player_id.hex,
            "playing": playing.id,
            "given_up": given_up.id,
            "token": ShareLink.objects.create(game=given_up).token,
            "challenge": Challenge.objects.create(game=given_up).token,
            "packed": pack(given_up.record),
            "deal": 1,
            "move": 1,
            "puzzle": next(iter(shipped_puzzles())),
            "language": "de",
            "guide_page": "faq",
            "lesson": "reshuffle",
            "day": today,
            "month": f"{today:%Y-%m}",
            "email_key": EmailConfirmationHMAC(address).key,
            "reset_user": user_pk_to_url_str(stranger),
            "reset_key": default_token_generator.make_token(stranger),
        }
        self._owner = owner

    def url(self, name):
        return reverse(name, args=[self.values[arg] for arg in ROUTES[name].args])

    def parameters(self, name, method):
        accepted = ROUTES[name].methods.get(method, {})
        return {key: value.format(**self.values) for key, value in accepted.items()}

    def ask(self, who, name, method, *, changed=None, url=None, csrf=True, htmx=False):
        """The accepted request, with `changed` parameters. `body` holds the answer, streamed or not."""
        headers = {"HX-Request": "true"} if htmx else {}
        if csrf:
            headers["X-CSRFToken"] = CSRF_TOKEN
        data = self.parameters(name, method) | (changed or {})
        response = getattr(self.clients[who], method)(url or self.url(name), data, headers=headers)
        response.body = response.getvalue().decode(errors="replace")
        return response

    @contextmanager
    def undone(self):
        """Whatever happens inside is taken back, in the database and in the browsers."""
        cookies = {who: deepcopy(client.cookies) for who, client in self.clients.items()}
        try:
            with transaction.atomic():
                yield
                transaction.set_rollback(True)
        finally:
            for who, client in self.clients.items():
                client.cookies = cookies[who]

    def owners_rows(self):
        games = self._owner.player.games
        return [
            list(User.objects.filter(pk=self._owner.pk).values()),
            list(games.order_by("pk").values()),
            *(
                list(link.related_model.objects.filter(game__in=games.all()).order_by("pk").values())
                for link in games.model._meta.related_objects
            ),
        ]


def row_counts():
    return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


def _client(user):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = CSRF_TOKEN
    if user:
        client.force_login(user)
    return client
