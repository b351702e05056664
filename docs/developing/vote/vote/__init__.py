"""A secret vote: tap your badge, then drop one chip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from flask import render_template

from hub import plugin as hub


@dataclass(frozen=True)
class Asked:
    question: str


@dataclass(frozen=True)
class Voted:
    person: int
    color: str


@dataclass(frozen=True)
class Counted:
    pass


class Ballot:
    def __init__(self, people: object) -> None:
        self.question, self.is_open = "", False
        self.votes: dict[int, str] = {}

    def apply(self, event: Asked | Voted | Counted, clock_ms: int) -> None:
        match event:
            case Asked(question):
                self.question, self.votes, self.is_open = question, {}, True
            case Voted(person, color):
                self.votes[person] = color
            case Counted():
                self.is_open = False


@dataclass
class BallotBox(hub.Job):
    voters: dict[str, int] = field(default_factory=dict)  # Who has tapped at each tray.
    job: Literal["vote"] = "vote"
    label = "Taking a vote"

    def read(self, loan: hub.Loan, side: str, arrived: Sequence[str], late: bool) -> None:
        for uid in arrived:
            tag = loan.kit.tags.get(uid)
            if uid in loan.people.badges:
                self.voters[side] = loan.people.badges[uid]
            elif tag and tag.color and side in self.voters:
                loan.record(Voted(self.voters.pop(side), tag.color))

    def light(self, loan: hub.Loan, side: str) -> hub.TrayLight:
        if side in self.voters:  # It never looks at a chip, so it can give no vote away.
            return hub.TrayLight(cue="seated", color="#ffffff", motion="pulse")
        return hub.TrayLight(cue="idle", color="#6020c0")


class Question(hub.Body):
    question: str
    table: str


pages = hub.Pages("vote", __name__, url_prefix="/vote")


@pages.live("vote")
def parts() -> dict[str, str]:
    with hub.looking() as room:
        ballot = room[Ballot]
        result = None if ballot.is_open else Counter(ballot.votes.values()).most_common()
        shown = {"question": ballot.question, "voted": len(ballot.votes), "result": result}
    return hub.draw_parts("vote", ["ballot"], **shown)


@pages.get("")
def page() -> str:
    with hub.looking() as room:
        tables = [*room.tables]
    return render_template("vote/page.html", parts=parts(), tables=tables)


@pages.post("/ask")
def ask(body: Question) -> None:
    with hub.changing() as room:
        if room[Ballot].is_open:
            raise hub.NotNow("vote_open", "A vote is open; count it first.")
        hub.lend(room, body.table, BallotBox())
        room.record(Asked(body.question))


@pages.post("/count")
def count() -> None:
    with hub.changing() as room:
        hub.take_back(room, BallotBox)
        room.record(Counted())


plugin = hub.Plugin(
    name="vote",
    folder=Path(__file__).parent,
    events=Asked | Voted | Counted,
    state=Ballot,
    jobs=[BallotBox],
    routes=[pages],
    menu=[hub.Link("Vote", "/vote")],
)
