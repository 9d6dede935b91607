import os

import pytest

from tests.browser.lab import chromium, find_browser


@pytest.fixture(scope="module")
def browser():
    if find_browser() is None:
        reason = "no Chromium or Chrome on PATH"
        if os.environ.get("METRICS_COURSE_REQUIRE_BROWSER") == "1":
            pytest.fail(f"METRICS_COURSE_REQUIRE_BROWSER=1, but there is {reason}")
        pytest.skip(reason)
    with chromium() as running:
        yield running
