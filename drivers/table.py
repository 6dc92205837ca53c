"""Playing through the site's public routes and page hooks, as a script would."""

from html.parser import HTMLParser

from games.models import Game

PASSWORD = "waxing-gibbous-7"


class BoardPage(HTMLParser):
    """The move form and the board's state, read from a page or a partial."""

    def __init__(self, html):
        super().__init__()
        self.action, self.hidden, self.states = None, {}, []
        self._in_form = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form" and attrs.get("id") == "move-form":
            self.action, self._in_form = attrs["action"], True
        elif tag == "input" and self._in_form and attrs.get("type") == "hidden":
            self.hidden[attrs["name"]] = attrs.get("value", "")
        if "data-position" in attrs:
            self.states.append({key: attrs[f"data-{key}"] for key in ("position", "seq", "status", "game")})

    def handle_endtag(self, tag):
        self._in_form = self._in_form and tag != "form"

    @property
    def state(self):
        (state,) = self.states
        return state


class Table:
    """One open board in one tab."""

    def __init__(self, client, url="/deal/1/"):
        response = client.get(url, follow=True)
        assert response.status_code == 200
        page = BoardPage(response.text)
        self.client, self.action, self.hidden, self.state = client, page.action, page.hidden, page.state

    @property
    def seq(self):
        return int(self.state["seq"])

    @property
    def game(self):
        return Game.objects.get(pk=self.state["game"])

    def send(self, move, seq=None, htmx=True):
        data = {**self.hidden, "seq": self.seq if seq is None else seq, "move": move}
        response = self.client.post(self.action, data, headers={"HX-Request": "true"} if htmx else {})
        if response.status_code in (200, 409, 422):
            self.state = BoardPage(response.text).state
        return response

    def play(self, moves):
        for move in moves.split() if isinstance(moves, str) else moves:
            response = self.send(move)
            assert response.status_code == 200, (move, response.status_code)
        return self


def post(client, url, data=None, **kwargs):
    """Post a form with the CSRF token that a page would have carried."""
    if "csrftoken" not in client.cookies:
        client.get("/accounts/login/", follow=True)
    return client.post(
        url, {"csrfmiddlewaretoken": client.cookies["csrftoken"].value, **(data or {})}, **kwargs
    )


def sign_up(client, username="player"):
    return post(
        client, "/accounts/signup/", {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    )


def log_in(client, username="player"):
    return post(client, "/accounts/login/", {"login": username, "password": PASSWORD})


def log_out(client):
    return post(client, "/accounts/logout/")
