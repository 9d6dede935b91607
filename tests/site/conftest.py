import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.support import cli


@pytest.fixture(scope="session")
def public_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("built") / "site"
    assert "Warning" not in cli("site", "--out", out)
    return out
