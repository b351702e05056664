from tests.core.log.conftest import data, new_hub

__all__ = ["data", "new_hub"]
