"""What replies are built on, and those that any route may give."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Reply(BaseModel):
    model_config = ConfigDict(defer_build=True)  # They validate nothing, so need not slow a start.


class OfAClass(Reply):
    klass: str = Field(alias="class")


class Error(Reply):
    """One sentence: the cause, then the remedy."""

    error: str
    code: str


class Health(Reply):
    status: Literal["ok"]


class Deleted(Reply):
    deleted: int
