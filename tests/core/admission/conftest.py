import pytest

from tests.core.admission.visitors import FRONT
from tests.support.bench import Bench


@pytest.fixture
def hub(tmp_path):
    bench = Bench(tmp_path / "rulecraft.db", front=FRONT)
    yield bench
    bench.log.close()
