import re

import pytest
from playwright.sync_api import expect

from tests.browser.looking import LANGUAGES, assert_accessible, assert_no_sideways_scroll


def rules_page(device, language="en"):
    page = device(language)
    page.goto("/rules")
    expect(page.locator("[data-card=Jc]")).to_be_visible()
    return page


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_read_on_a_phone_and_print_on_one_side_with_a_score_sheet(device, language):
    page = rules_page(device, language)
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    expect(page.locator(".blank-sheet")).to_be_hidden()

    page.emulate_media(media="print")
    expect(page.get_by_text("André Franck")).to_be_visible()
    expect(page.locator(".leaflet ol > li:visible")).to_have_count(15)
    expect(page.locator(".blank-sheet tbody tr:visible")).to_have_count(12)
    for paper in ("A4", "Letter"):
        sides = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
        assert len(sides) == 1, paper


def test_the_fifteen_rules_are_numbered_through_and_our_rulings_stand_apart(device):
    page = rules_page(device)
    numbers = page.locator(".leaflet ol").evaluate_all(
        "(lists) => lists.flatMap((list) => [...list.children].map((_, i) => list.start + i))"
    )
    assert numbers == list(range(1, 16))
    expect(page.locator(".rulings").get_by_text("No peeking at the Blind")).to_be_visible()
    expect(page.locator("ol .rulings, .rulings ol")).to_have_count(0)


def test_the_print_button_asks_the_browser_to_print(device):
    page = rules_page(device)
    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.printed") is True
