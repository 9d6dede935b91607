"""Runs `review`, and drives its page."""

import re
import subprocess
from contextlib import contextmanager

from tests.support import command


@contextmanager
def reviewing(course, *options):
    """Yields the page's address and the process."""
    arguments = command("review", "--class", course, "--no-browser", "--name", "Dr Lee", *options)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0], process
        finally:
            process.kill()


@contextmanager
def opened(browser_or_context, address):
    """The page, ready for keys. It must raise no error, and fetch nothing from elsewhere."""
    page, problems = browser_or_context.new_page(), []
    home = address.partition("?")[0]
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on(
        "request", lambda r: r.url.startswith((home, "data:", "blob:")) or problems.append(r.url)
    )
    page.goto(address)
    page.locator("#place").get_by_text("Answer").wait_for()
    try:
        yield page
    finally:
        page.close()
    assert problems == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    page.locator("#saved").get_by_text(re.compile("^Saved")).wait_for()
