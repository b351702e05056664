import pytest

from tests.support.tagged_cards import CardPlayers


@pytest.fixture
def lobby(hub):
    return CardPlayers(hub)


@pytest.fixture
def cards(lobby):
    """Five players, with the founder in seat 0 to move."""
    return lobby.start()
