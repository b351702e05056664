import pytest

from table_node.plugged import supervisor
from tests.plugged.sockets import Sockets


@pytest.fixture
def sockets(monkeypatch):
    monkeypatch.setattr(supervisor, "LOOK_EVERY_S", 0.02)
    monkeypatch.setattr(supervisor, "RETRY_AFTER_S", 0.02)
    return Sockets(monkeypatch)
