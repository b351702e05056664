import pytest

from tests.support.phones import Phone


@pytest.fixture
def a(hub, ana):
    return Phone(hub, ana)


@pytest.fixture
def b(hub, bo):
    return Phone(hub, bo)


@pytest.fixture
def w(hub, wizard):
    return Phone(hub, wizard)
