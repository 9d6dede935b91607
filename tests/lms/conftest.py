import pytest

from tests.lms.helpers import Desk


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    yield desk
    for intake in desk.opened:
        intake.close()
