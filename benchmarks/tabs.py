"""Playing over HTTP with as little work as can be, since the client shares its cores with the site."""

import re
from dataclasses import dataclass
from html import unescape
from typing import Self

from drivers.remote import Browser

HTMX = {"HX-Request": "true"}
_FORM = re.compile(r'<form id="move-form"[^>]* action="([^"]+)"(.*?)</form>', re.DOTALL)
_HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')


@dataclass
class MoveForm:
    action: str
    hidden: dict[str, str]
    seq: int = 0

    @classmethod
    def of_new_game(cls, page: str) -> Self:
        ((action, inputs),) = _FORM.findall(page)
        return cls(action, {name: unescape(value) for name, value in _HIDDEN.findall(inputs)})

    def fields(self, move: str) -> dict[str, str]:
        return {**self.hidden, "seq": str(self.seq), "move": move}

    def confirmed_by(self, answer: str) -> bool:
        """Whether this is the board after the command just sent. If so, the form is ready for the next."""
        is_confirmed = f'data-seq="{self.seq + 1}"' in answer
        self.seq += is_confirmed
        return is_confirmed


class Tab:
    """One new game, whose every command is timed."""

    def __init__(self, browser: Browser, deal: int = 1, rules: str = "standard") -> None:
        self._browser = browser
        self._form = MoveForm.of_new_game(browser.get(f"/deal/{deal}/", {"rules": rules}).text)

    def send(self, move: str) -> float:
        response = self._browser.post(self._form.action, self._form.fields(move), headers=HTMX)
        if response.status_code != 200 or not self._form.confirmed_by(response.text):
            raise RuntimeError(f"The move {move} was answered with {response.status_code}.")
        return float(response.seconds)

    def ask(self, route: str) -> None:
        """For a "hint" or a "review", without waiting for the search."""
        path = self._form.action.replace("commands", route)
        if (status := self._browser.post(path, self._form.fields(""), headers=HTMX).status_code) >= 400:
            raise RuntimeError(f"{path} was answered with {status}.")


def open_browser(url: str, session: str = "") -> Browser:
    """On one kept connection; logged in if it is given a session key."""
    browser = Browser(url, keep_alive=True)
    if session:
        browser.cookies["sessionid"] = session
        if browser.get("/accounts/login/").status_code != 302:
            raise RuntimeError("The session did not log the browser in.")
    return browser


def time_page(browser: Browser, path: str) -> float:
    response = browser.get(path)
    if response.status_code != 200:
        raise RuntimeError(f"{path} was answered with {response.status_code}.")
    return float(response.seconds)
