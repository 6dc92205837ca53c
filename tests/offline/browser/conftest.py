from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse


@pytest.fixture
def proxy(monkeypatch):
    """Stands in for a proxy before the live server. Its `state` is "up", "bad gateway" or "loses answers"."""
    proxy, get_response = SimpleNamespace(state="up"), WSGIHandler.get_response

    def answer(handler, request):
        state = proxy.state
        if state == "bad gateway":
            return HttpResponse("<h1>502 Bad Gateway</h1>", status=502)
        response = get_response(handler, request)
        is_lost = state == "loses answers" and request.path.endswith("/commands/")
        return HttpResponse("<h1>504 Gateway Time-out</h1>", status=504) if is_lost else response

    monkeypatch.setattr(WSGIHandler, "get_response", answer)
    return proxy
