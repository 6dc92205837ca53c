"""Every route in the pseudo-language, where a string that was never marked stands out."""

from itertools import product

from tests.routes.routes import ROUTES
from tests.support.languages import untranslated

TYPED_BY_PLAYERS = ("Luna", "Sol", "the", "owner", "newcomer", "stranger")


def test_no_route_says_anything_untranslated(scene, pseudo_language):
    found = {}
    for client in scene.clients.values():
        client.cookies["django_language"] = pseudo_language
    # That route names its own language, and its pages have routes of their own.
    for name in ROUTES.keys() - {"guide-in-language"}:
        for method, who, htmx in product(ROUTES[name].methods, ("owner", "guest"), (False, True)):
            with scene.undone():
                response = scene.ask(who, name, method, changed={"language": ""}, htmx=htmx)
                if method == "post" and response.status_code == 302:
                    response = scene.ask(who, name, "get", url=response["Location"])
            if response.get("Content-Type", "").startswith("text/html"):
                found |= dict.fromkeys(untranslated(response.body, *TYPED_BY_PLAYERS), name)
    assert not found, "\n".join(f"{name}: {text}" for text, name in found.items())
