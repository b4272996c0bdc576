import os
import shutil
import threading
from contextlib import ExitStack

import pytest

from simulator.review.server import Desk, listening
from tests.reports.suites import SUITE

BROWSERS = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"


@pytest.fixture
def played(turnsim):
    return turnsim.play(SUITE)


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("TURNSIM_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH; TURNSIM_BROWSER can name one")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A test fails if its page throws, breaks its own content policy, or asks for anything from elsewhere."""
    with browser.new_context(locale="en-US", viewport={"width": 1300, "height": 900}) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", problems.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
        ours = "file:", "blob:", "http://127.0.0.1:"
        page.on("request", lambda request: request.url.startswith(ours) or problems.append(request.url))
        yield page
    assert not problems


@pytest.fixture
def serve():
    """Starts the review server for a run, in a thread, and gives its address."""
    with ExitStack() as stack:

        def start(run):
            server, listener, address = stack.enter_context(listening(Desk(run, "tester", print), 0))
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return address

        yield start
