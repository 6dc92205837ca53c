"""A real HTTP client shaped like Django's test client, so the helpers in `table` work on real servers."""

import gzip
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage, HTTPSConnection
from http.cookies import SimpleCookie
from ssl import SSLContext
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.parse import urlencode, urlsplit

if TYPE_CHECKING:
    from django.test import Client
    from django.test.client import _MonkeyPatchedWSGIResponse as ClientResponse

AnyClient: TypeAlias = "Browser | Client"
AnyResponse: TypeAlias = "Response | ClientResponse"
Form = Mapping[str, object]
Headers = Mapping[str, str]


@dataclass
class Response:
    status_code: int
    headers: HTTPMessage
    content: bytes
    seconds: float
    """From sending the request to reading the last byte."""

    @property
    def text(self) -> str:
        return self.content.decode()

    def json(self) -> Any:
        return json.loads(self.content)


class Browser:
    """Keeps cookies. Set `url` to send the same player to another server."""

    def __init__(
        self,
        url: str,
        headers: Headers | None = None,
        tls: SSLContext | None = None,
        keep_alive: bool = False,
    ) -> None:
        self.url, self.cookies, self._tls = url, SimpleCookie(), tls
        self._headers = {"Accept-Encoding": "gzip", **(headers or {})}
        self._kept = self._connect() if keep_alive else None

    def get(
        self, path: str, data: Form | None = None, follow: bool = False, headers: Headers | None = None
    ) -> Response:
        return self.request("GET", f"{path}?{urlencode(data)}" if data else path, None, headers, follow)

    def post(
        self, path: str, data: Form | None = None, follow: bool = False, headers: Headers | None = None
    ) -> Response:
        headers = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        return self.request("POST", path, urlencode(data or {}), headers, follow)

    def request(
        self,
        method: str,
        path: str,
        body: str | bytes | None = None,
        headers: Headers | None = None,
        follow: bool = False,
    ) -> Response:
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        connection = self._kept or self._connect()
        try:
            started = time.perf_counter()
            connection.request(method, path, body, {"Cookie": cookies, **self._headers, **(headers or {})})
            answer = connection.getresponse()
            response = Response(answer.status, answer.headers, answer.read(), time.perf_counter() - started)
        finally:
            if not self._kept:
                connection.close()
        if response.headers["Content-Encoding"] == "gzip":
            response.content = gzip.decompress(response.content)
        self._keep_cookies(response)
        if follow and (location := response.headers["Location"]):
            return self.get(urlsplit(location)._replace(scheme="", netloc="").geturl(), follow=True)
        return response

    def _connect(self) -> HTTPConnection:
        host = urlsplit(self.url).netloc
        if self._tls:
            return HTTPSConnection(host, timeout=60, context=self._tls)
        return HTTPConnection(host, timeout=60)

    def _keep_cookies(self, response: Response) -> None:
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(header)
        for name in [name for name, cookie in self.cookies.items() if cookie["max-age"] == "0"]:
            del self.cookies[name]


def everything(browser: AnyClient) -> Any:
    """All that the site holds on a player."""
    export = browser.get("/data/everything.json").json()
    del export["exported_at"]
    return export
