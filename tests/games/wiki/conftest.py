import pytest

from tests.games.wiki.tables import Table


@pytest.fixture
def game():
    return Table()
