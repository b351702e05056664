"""Replies about players."""

from pydantic import Field

from hub.openapi.replies.common import Reply


class Player(Reply):
    """`class` is null until check-in. `label` is the name, made unique."""

    id: int
    name: str
    label: str
    klass: str | None = Field(alias="class")
    level: int
    wins: int
    progress: int
    stash_estimate: int
    moderator: bool
    boss: bool
    leader: bool
    team: int | None
    class_changes: int
    left: bool


class Badge(Reply):
    uid: str
    number: int | None


class Person(Player):
    """A player, with what check-in knows of them."""

    unnamed: bool
    phone: bool
    badges: list[Badge]


class RosterTotals(Reply):
    added: int
    updated: int
    unchanged: int


class Team(Reply):
    id: int
    members: list[int]


class Owed(Reply):
    """Negative numbers are to be taken back."""

    player: int
    chips: int
    stickers: int
