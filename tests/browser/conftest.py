"""A real hub in a real browser. Any page that logs an error or calls elsewhere fails its test."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.pages import find_only_written_text, watch_pages
from tests.support.processes import PASSWORD, UNHURRIED, HubProcess
from tests.support.programs import PATIENCE_S, system_program, tuned_hub

PROJECTOR = {"width": 1920, "height": 1080}
GUESTS = {"Guest Fighter": "fighter", "Guest Wizard": "wizard", "Guest Thief": "thief"}

expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture(scope="package")
def browser():
    # The shell is the same engine without a window around each page, at half the cost.
    chromium = system_program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def hub(browser, tmp_path, request):
    """A test file's ``TUNING`` is lines of Python that its hub runs first."""
    tuning = getattr(request.module, "TUNING", None)
    with HubProcess(tmp_path, program=tuning and tuned_hub(tmp_path, *tuning)) as process:
        yield process
    assert "Traceback" not in process.output


@pytest.fixture
def guests(hub):
    """The ids of a fighter, a wizard and a thief, at tables that are quick to reveal."""
    hub.set_timings(**UNHURRIED, reveal=0.1, result_hold=0.1)
    return [hub.post("players", {"name": name, "class": it})["id"] for name, it in GUESTS.items()]


def _sign_in(context, origin):
    """Sends the form without drawing it, or the page that follows."""
    token = re.search(r'name="csrf_token" value="(.+?)"', context.request.get("/sign-in").text())
    form = {"csrf_token": token[1], "password": PASSWORD}
    assert (
        context.request.post(
            "/sign-in", form=form, headers={"Origin": origin}, max_redirects=0
        ).status
        == 302
    )


@pytest.fixture
def visit(browser, hub):
    """Opens a page in a browser of its own. ``expected`` is part of an error that it may log."""
    contexts, faults = [], []

    def open_page(path="/", *, moderator=True, expected=None, **device):
        def logged(message):
            if message.type == "error" and not (expected and expected in message.text):
                faults.append(message.text)

        def requested(request):
            if not request.url.startswith(f"{hub.url}/"):
                faults.append(f"a request left the hub: {request.url}")

        context = browser.new_context(**{**hub.browser, "viewport": PROJECTOR, **device})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_S * 1000)
        watch_pages(context)
        context.on("console", logged)
        context.on("request", requested)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        if moderator:
            _sign_in(context, hub.url)
        page = context.new_page()
        find_only_written_text(page)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
