import pytest

from tests.ui.driver import Driver


@pytest.fixture
def window():
    driver = Driver()
    yield driver
    driver.close()
