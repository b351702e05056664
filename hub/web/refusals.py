"""A refusal that belongs to HTTP itself, such as 401 or 429, with a code as any other has."""

from hub.errors import HubError


class Refusal(HubError):
    """``retry_after`` is in seconds."""

    def __init__(self, status: int, code: str, sentence: str, retry_after: int = 0) -> None:
        super().__init__(code, sentence)
        self.status = status
        self.headers = {"Retry-After": str(retry_after)} if retry_after else {}
