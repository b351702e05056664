"""A whole event, as docs/running/with-tables.md tells it: 40 players at eight simulated tables.

With ``PICTURES`` set to a folder, it saves that page's pictures there for ``tests.docs.pictures``.
"""

import os
import random
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hub.games.rulecraft.bots.names import invented_names
from table_node.connection import BrokerAddress
from table_node.simulated import SimulatedTable
from tests.support.accessibility import assert_accessible
from tests.support.bench import new_uid
from tests.support.pages import click, press
from tests.support.processes import UNHURRIED
from tests.support.programs import wait_for

PHONE = {"viewport": {"width": 390, "height": 844}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
COLORS = ("red", "white", "blue")
PILES = {"Red": 200, "White": 200, "Blue": 200, "Badges": 40, "Referee": 2}
ROSTER = [*invented_names(random.Random(1))[:36], "王小明", "عبد الرحمن الفارسي"]
QUICK = {"reveal": 0.3, "illusion": 0.1, "result": 0.3, "result_hold": 0.1}


@pytest.fixture
def tables(hub, tmp_path):
    broker = BrokerAddress.parse(hub.broker_url)
    nodes = [SimulatedTable(f"t{n}", broker, tmp_path / f"outbox{n}") for n in range(1, 9)]
    with ExitStack() as stack:
        for node in nodes:
            node.start()
            stack.callback(node.stop)
        wait_for(lambda: all(node.lights for node in nodes), "every table's lights")
        yield nodes


def is_free(table):
    """Lights come before their ack, so these are not from before the last duel."""
    return not table.unacknowledged and table.cue("a") == "idle"


def check(page, picture=None):
    assert_accessible(page)
    if picture and (folder := os.getenv("PICTURES")):
        page.screenshot(path=Path(folder) / f"{picture}.png")


class Evening:
    def __init__(self, hub, visit, tables):
        self.hub, self.visit, self.tables = hub, visit, tables
        assert hub.request("/room", {"way": "tables"})[0] == 200
        self.teacher = visit("/kit", **LAPTOP)
        self.helper = visit("/console", **PHONE)
        self.projector = visit("/projector", moderator=False)
        self.box = {pile: [new_uid() for _ in range(size)] for pile, size in PILES.items()}
        self.badges = self.box["Badges"]
        self.dice = random.Random(1)

    def chips(self, color, count):
        return self.dice.sample(self.box[color.title()], count)

    def enrol_the_kit(self):
        page = self.teacher
        page.get_by_role("radio", name="Red chips").check()
        press(page, "Start rolling")
        for pile, tags in self.box.items():
            if pile != "Red":
                press(page, pile)
            expect(page.locator(".running")).to_have_text("0")
            for at in range(0, len(tags), 10):
                self.tables[0].feed("a", tags[at : at + 10])
            expect(page.locator(".running")).to_have_text(str(len(tags)))
            if pile == "Blue":
                check(page, "kit")
        press(page, "Finish")
        wait_for(lambda: self.tables[0].cue("a") == "idle")

    def load_the_roster(self):
        rows = ["Games club;", "", "NAME;Notes", *(f"{name};" for name in ROSTER)]
        file = {"name": "club.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}
        self.teacher.goto("/roster")
        self.teacher.get_by_label("Choose a roster file").set_input_files(file)
        press(self.teacher, "Load 38 players")
        expect(self.teacher.get_by_text("Roster loaded: 38 new")).to_be_visible()
        self.teacher.goto("/print/badges")
        expect(self.teacher.locator(".badge")).to_have_count(40)

    def check_in(self):
        for number, badge in enumerate(self.badges[:38]):
            bag = [uid for color in COLORS for uid in self.chips(color, 1)]
            bag += [it for it in self.box[COLORS[number % 3].title()] if it not in bag][:2]
            self.tables[number % 8].feed("a", [badge])
            self.tables[number % 8].feed("a", bag)
        expect(self.projector.get_by_role("heading", name="38 players joined")).to_be_visible()

        page = self.teacher
        page.goto("/people")
        for number, name in enumerate(ROSTER, 1):
            if number == 34:
                check(page)
            field = page.get_by_label(f"Name for Badge {number}", exact=True)
            field.fill(name)
            field.press("Enter")
            expect(page.locator("#playing bdi")).to_have_count(number)
        expect(page.locator("#expected")).to_have_count(0)
        self.phones = [self.join("Zim", "fighter"), self.join("Zim", "thief")]
        assert len(self.hub.get("players")) == 40
        check(self.projector)

    def join(self, name, klass):
        phone = self.visit("/play", moderator=False, **PHONE)
        phone.get_by_label("Your name").fill(f"{name} the {klass}")
        phone.locator(f"[value={klass}]").check()
        press(phone, "Join")
        expect(phone.get_by_role("heading", level=1)).to_contain_text(name)
        return phone

    def start(self):
        self.teacher.goto("/ready")
        check(self.teacher, "ready")
        wait_for(lambda: self.hub.get("readiness")["problems"] == [], "nothing to look at")
        self.teacher.get_by_label("minutes").fill("6")  # A forecast plays out what is left.
        press(self.teacher, "Start the game")
        self.teacher.wait_for_url("**/console")

    def play_rounds(self, rounds):
        """Side A outbids side B by more than any level or power makes up."""
        for _ in range(rounds):
            wait_for(lambda: all(map(is_free, self.tables)), "free tables")
            played = len(self.hub.get("duels")) + len(self.tables)
            others = self.dice.sample(self.badges[8:38], 8)
            for table, a, b in zip(self.tables, self.badges, others, strict=False):
                table.feed("a", [a])
                table.feed("b", [b])
                table.feed("a", self.chips("red", 4))
                table.feed("b", self.chips("white", 1))
            wait_for(lambda n=played: len(self.hub.get("duels")) == n, "a duel at every table")

    def duel_by_phone(self):
        fighter, thief = self.phones
        press(fighter, "Challenge someone")
        press(fighter, "Challenge Zim the thief")
        press(thief, "Accept")
        for phone, color in ((fighter, "red"), (thief, "blue")):
            press(phone, f"Add a {color} chip")
            press(phone, f"Add a {color} chip")
            check(phone)
            press(phone, "Bid")
        expect(fighter.locator("#result")).to_contain_text("You won!")

    def run_the_desk(self):
        check(self.teacher)
        check(self.projector)
        owed = self.hub.get("owed")
        for page in (self.teacher, self.helper):
            expect(page.locator("#owed li")).to_have_count(len(owed))
        click(self.helper.get_by_role("button", name="Hand over").first)
        expect(self.teacher.locator("#owed li")).to_have_count(len(owed) - 1)

        self.helper.get_by_role("link", name="Enter a duel").click()
        self.helper.get_by_role("button", name="Choose side A").click()
        for name in ROSTER[-2:]:
            click(self.helper.locator("#picker").get_by_role("button", name=name))
        for side, taps in (("#side-a", 3), ("#side-b", 1)):
            red = self.helper.locator(side).get_by_role("button", name="Bid a red")
            click(red, click_count=taps)
        check(self.helper)
        played = len(self.hub.get("duels"))
        self.helper.get_by_role("button", name="Record duel").dblclick()
        expect(self.helper.locator("#last")).to_contain_text("Recorded")
        assert len(self.hub.get("duels")) == played + 1

    def settle_a_dispute(self):
        duel = next(it for it in self.hub.get("duels") if it["level_ups"])
        self.teacher.goto(f"/duels/{duel['id']}")
        press(self.teacher, "Void")
        self.teacher.get_by_role("button", name="The chips too").click()
        expect(self.teacher.locator("#told")).to_contain_text("hands")
        expect(self.teacher.get_by_role("button", name="Restore")).to_be_visible()
        check(self.teacher)
        self.teacher.goto("/log")
        expect(self.teacher.locator(".log li").first).to_contain_text(f"duel {duel['id']}")
        check(self.teacher)

    def answer_a_complaint(self):
        thief, page = self.phones[1], self.helper
        thief.goto("/feedback")
        thief.get_by_label("Your complaint").fill("Thieves never win")
        press(thief, "Send")
        page.goto("/complaints")
        press(page, "Answer with a patch")
        page.get_by_role("radio", name="Thieves").check()
        press(page.locator("[data-template=thief-blues]"), "Add")
        expect(page.locator(".change")).to_have_count(1)  # Only what it shows may be published.
        press(page, "Forecast")
        expect(page.locator("#forecast .measures").first).to_be_visible()
        wait_for(lambda: self.hub.get("drafts/1/forecast")["state"] == "done", "the forecast")
        check(page)
        press(page, "Publish")
        page.wait_for_url("**/patches")
        expect(self.projector.get_by_label("Patch notes")).to_contain_text("blue counts 2")
        wait_for(lambda: all(it.cue("a") == "patch" for it in self.tables), "the patch cue")
        press(page, "Resume play")

    def debrief(self):
        page, phone = self.teacher, self.phones[0]
        page.goto("/console")
        press(page, "End the game")
        press(page.locator("#confirm"), "End the game")
        expect(self.projector.get_by_role("heading", name="The bell has rung")).to_be_visible()
        phone.goto("/poll")
        press(phone, "Loved it")
        page.goto("/debrief")
        expect(page.locator(".tally")).to_contain_text("1 of 1")
        expect(page.locator(".foresight")).to_be_visible()
        check(page)
        page.get_by_label("Hide names").check()
        with page.expect_download() as download:
            press(page, "Save the debrief")
        saved = download.value.path().read_text(encoding="utf-8")
        assert [name for name in ROSTER if f">{name}<" in saved] == []
        assert "Player " in saved

    def pack_up(self):
        page = self.teacher
        page.goto("/kit")
        page.get_by_role("radio", name="Count the kit").check()
        press(page, "Start rolling")
        expect(page.locator(".running")).to_have_text("0")
        found = [uid for tags in self.box.values() for uid in tags][3:]
        for at in range(0, len(found), 20):
            self.tables[0].feed("b", found[at : at + 20])
        expect(page.locator(".running")).to_have_text(str(len(found)))
        press(page, "Finish")
        wait_for(lambda: (self.hub.get("kit")["missing"] or {}).get("red") == 3)

        page.goto("/games")
        press(page, "Start a new game")
        expect(self.projector.locator("#join .qr")).to_be_visible()
        assert self.hub.get("players") == []
        assert len(self.hub.get("tags")) == sum(PILES.values())


@pytest.mark.long
@pytest.mark.timeout(600)
def test_from_the_box_of_chips_to_the_next_game(hub, visit, tables):
    hub.set_timings(**UNHURRIED | QUICK)
    evening = Evening(hub, visit, tables)
    evening.enrol_the_kit()
    evening.load_the_roster()
    evening.check_in()
    evening.start()
    evening.play_rounds(6)
    evening.duel_by_phone()
    evening.run_the_desk()
    evening.settle_a_dispute()
    evening.answer_a_complaint()
    evening.play_rounds(2)
    evening.debrief()
    evening.pack_up()
    assert hub.get("games")[0]["duels"] == 8 * 8 + 2 - 1
