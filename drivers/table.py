"""Playing through the site's public routes and page hooks, as a script would."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser
from typing import Any, Self

from drivers.remote import AnyClient, AnyResponse, Form
from games.models import Game

PASSWORD = "waxing-gibbous-7"
_STATE_TAG = re.compile(r'<div [^>]*\bdata-position="[^>]*>')


class BoardPage(HTMLParser):
    """The move form and the board's state, read from a page or a partial."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.action = ""
        self.hidden: dict[str, str] = {}
        self.states: list[dict[str, str]] = []
        self._in_form = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = {name: value or "" for name, value in attrs}
        if tag == "form" and found.get("id") == "move-form":
            self.action, self._in_form = found["action"], True
        elif tag == "input" and self._in_form and found.get("type") == "hidden":
            self.hidden[found["name"]] = found.get("value", "")
        if "data-position" in found:
            self.states.append({key: found[f"data-{key}"] for key in ("position", "seq", "status", "game")})

    def handle_endtag(self, tag: str) -> None:
        self._in_form = self._in_form and tag != "form"

    @property
    def state(self) -> dict[str, str]:
        (state,) = self.states
        return state


class Table:
    """One open board in one tab."""

    def __init__(self, client: AnyClient, url: str = "/deal/1/") -> None:
        response = client.get(url, follow=True)
        assert response.status_code == 200
        page = BoardPage(response.text)
        self.client, self.action, self.hidden, self.state = client, page.action, page.hidden, page.state

    @property
    def seq(self) -> int:
        return int(self.state["seq"])

    @property
    def game(self) -> Game:
        return Game.objects.get(pk=self.state["game"])

    def send(
        self, move: str, seq: int | str | None = None, htmx: bool = True, **fields: object
    ) -> AnyResponse:
        return self._post({"move": move, **fields}, seq, htmx)

    def send_batch(self, commands: str, seq: int | None = None, **fields: object) -> AnyResponse:
        return self._post({"commands": commands, **fields}, seq, htmx=True)

    def _post(self, fields: Form, seq: int | str | None, htmx: bool) -> AnyResponse:
        data = {**self.hidden, "seq": self.seq if seq is None else seq, **fields}
        response = self.client.post(self.action, data, headers={"HX-Request": "true"} if htmx else {})
        if response.status_code in (200, 409, 422):
            # Parsing the cards too would take nearly as long as the request.
            self.state = BoardPage("".join(_STATE_TAG.findall(response.text))).state
        return response

    def play(self, moves: str | Iterable[str]) -> Self:
        for move in moves.split() if isinstance(moves, str) else moves:
            response = self.send(move)
            assert response.status_code == 200, (move, response.status_code)
        return self


def post(client: AnyClient, url: str, data: Form | None = None, **kwargs: Any) -> AnyResponse:
    """Post a form with the CSRF token that a page would have carried."""
    if "csrftoken" not in client.cookies:
        client.get("/accounts/login/", follow=True)
    return client.post(
        url, {"csrfmiddlewaretoken": client.cookies["csrftoken"].value, **(data or {})}, **kwargs
    )


def sign_up(client: AnyClient, username: str = "player") -> AnyResponse:
    return post(
        client, "/accounts/signup/", {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    )


def log_in(client: AnyClient, username: str = "player") -> AnyResponse:
    return post(client, "/accounts/login/", {"login": username, "password": PASSWORD})


def log_out(client: AnyClient) -> AnyResponse:
    return post(client, "/accounts/logout/")
