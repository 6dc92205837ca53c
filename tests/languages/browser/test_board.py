"""The board's states in the pseudo-language, with all that its scripts say."""

import pytest
from playwright.sync_api import expect

from tests.support.languages import untranslated
from tests.support.tours import TOURS


@pytest.mark.parametrize("tour", TOURS)
def test_no_state_of_the_board_says_anything_untranslated(pseudo_language, new_page, tour):
    page = new_page(reduced_motion="reduce", locale=pseudo_language)
    for showing in tour(page):
        expect(page.locator(showing), showing).to_be_visible()
        assert untranslated(page.evaluate("document.body.outerHTML"), "Luna") == set(), showing
