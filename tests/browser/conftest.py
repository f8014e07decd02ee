import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import CHROMIUM, Phone, Server, launch


@pytest.fixture(scope="module")
def playwright():
    # Per module, because Playwright holds the thread's event loop for as long as it runs.
    if CHROMIUM is None:
        if os.environ.get("CI"):
            pytest.fail("CI must have Chromium")
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    launched = launch(playwright)
    yield launched
    launched.close()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running
    assert "Traceback" not in running.errors


@pytest.fixture
def new_phone(browser):
    phones = []

    def make(*size, **options):
        phones.append(Phone(browser, *size, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()
    assert [url for phone in phones for url in phone.foreign] == []


@pytest.fixture
def phone(new_phone, server):
    return new_phone().open(server.url)
