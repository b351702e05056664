"""Errors as HTTP gives them, and those that belong to HTTP itself, such as 401 or 429."""

from hub.errors import HubError, Invalid, NotFound, NotNow, StorageFailed

STATUS: dict[type[HubError], int] = {Invalid: 422, NotFound: 404, NotNow: 409, StorageFailed: 503}


class Refusal(HubError):
    """``retry_after`` is in seconds."""

    def __init__(self, status: int, code: str, sentence: str, retry_after: int = 0) -> None:
        super().__init__(code, sentence)
        self.status = status
        self.headers = {"Retry-After": str(retry_after)} if retry_after else {}

    @property
    def json(self) -> dict[str, str]:
        return {"error": self.sentence, "code": self.code}


def as_refusal(error: HubError) -> Refusal:
    if isinstance(error, Refusal):
        return error
    status = next((status for kind, status in STATUS.items() if isinstance(error, kind)), 500)
    return Refusal(status, error.code, error.sentence)
