import pytest

from tests.support.bench import Bench


@pytest.fixture(scope="package")
def idle_hub(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("idle") / "rulecraft.db")
    yield bench
    bench.log.close()


@pytest.fixture(scope="package")
def document(idle_hub):
    reply = idle_hub.app.test_client().get("/api/v1/openapi.json")
    assert reply.status_code == 200, "Does every route have its line in openapi/operations.py?"
    return reply.json


@pytest.fixture(scope="package")
def operations(document):
    return {
        (method.upper(), path): operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
