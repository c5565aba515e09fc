"""The `browser` and `page` fixtures, and `python -m tests.browser`, which finds or fetches Chromium for them."""

import os
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from django.db import connections
from playwright.sync_api import Error, sync_playwright

# The headless shell is Chromium without its own windows and menus, which cost more than our pages do.
PROGRAM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
)
MACOS_PROGRAMS = [f"/Applications/{name}.app/Contents/MacOS/{name}" for name in ("Chromium", "Google Chrome")]
NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
]
LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")


def launch(playwright):
    """Start the browser named by CHROMIUM, else an installed one, else the one that Playwright downloaded."""
    installed = filter(None, map(shutil.which, [*PROGRAM_NAMES, *MACOS_PROGRAMS]))
    *preferred, last = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else [*installed, None]
    for program in preferred:
        try:
            return playwright.chromium.launch(executable_path=program, args=NO_BACKGROUND_NETWORKING)
        except Error as error:
            print(f"{program} does not start: {error.message.splitlines()[0]}", file=sys.stderr)
    return playwright.chromium.launch(executable_path=last, args=NO_BACKGROUND_NETWORKING)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture
def browser():
    """One for each test, because Playwright keeps an event loop running in this thread for as long as it is open."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for asynchronous code: it would refuse queries, and opens separate connections.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with launch(playwright) as chromium:
            yield chromium
        for connection in connections.all(initialized_only=True):
            if not connection.in_atomic_block:
                connection.close()


@pytest.fixture
def page_problems():
    """What went wrong in `page`. A test that provokes a problem asserts on this list, then clears it."""
    problems = []
    yield problems
    assert not problems, "\n".join(problems)


@pytest.fixture
def page(browser, page_problems):
    """A page that fails the test on a script error, a breach of the CSP, a missing file or an outside request."""

    def note_console_error(message):
        # A page may rightly answer 400 or 404, which Chromium logs like a missing file.
        own_status = message.text.startswith("Failed to load resource") and message.location["url"] in documents
        if message.type == "error" and not own_status:
            page_problems.append(f"{message.text} ({message.location['url']})")

    def refuse(route):
        page_problems.append(f"Outside request: {route.request.url}")
        route.abort()

    documents = set()
    with browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce") as context:
        context.set_default_timeout(20_000)
        context.route(lambda url: urlsplit(url).hostname not in LOOPBACK_HOSTS, refuse)
        context.on("request", lambda request: request.is_navigation_request() and documents.add(request.url))
        context.on("console", note_console_error)
        context.on("weberror", lambda error: page_problems.append(f"Script error: {error.error}"))
        yield context.new_page()


def browser_starts():
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except Error:
            return False
    return True


def obtain_browser():
    if browser_starts():
        return True
    if os.environ.get("CHROMIUM"):
        return False
    if os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell"])
        if browser_starts():
            return True
    subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"])
    return browser_starts()


if __name__ == "__main__":
    sys.exit(
        0 if obtain_browser() else "No Chromium could be found or fetched. Install one, or set CHROMIUM to its path."
    )
