"""One teacher, a projector and 30 phones, through Caddy, from the first question to the debrief.

The API only reads, and sets timers so that the machine's speed does not matter. With
``PICTURES=FOLDER``, it saves the console, the projector and a phone at each stage.
"""

import os
import random
import re
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hub.games.rulecraft.bots.names import invented_names
from tests.support.pages import click, press, too_wide
from tests.support.processes import UNHURRIED
from tests.support.programs import wait_for
from tests.support.proxied import ProxiedHub

PHONE = {"viewport": {"width": 320, "height": 640}, "reduced_motion": "reduce"}
LAPTOP = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
COLORS = ("red", "white", "blue")
OWN_COLOR = {"fighter": "red", "wizard": "white", "thief": "blue"}
TIMERS = UNHURRIED | {"phone_pick": 3600}


@pytest.fixture
def hub(browser, tmp_path):
    with ProxiedHub(tmp_path) as process:
        yield process
    assert "Traceback" not in process.output


def together(*scripts):
    """A step of each in turn, so that all are under way at once. A step ends at a ``yield``."""
    while scripts:
        scripts = [it for it in scripts if next(it, "over") != "over"]


class Student:
    def __init__(self, page, name, klass):
        self.page, self.name, self.klass = page, name, klass
        self.arena = page.locator("#arena")
        page.get_by_label("Your name").fill(name)
        page.locator(f"[value={klass}]").check()
        page.get_by_role("button", name="Join", exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)

    @property
    def stash(self):
        shown = self.page.locator(".stash b").all_text_contents()
        return Counter(dict(zip(COLORS, map(int, shown), strict=True)))

    def find(self, opener, other):
        press(self.page, opener)
        name = self.page.get_by_text(other.name, exact=True)
        return self.page.locator("#opponents li").filter(has=name)

    def choose(self, opener, choice, other):
        press(self.find(opener, other), f"{choice} {other.name}")

    def bid(self, chips):
        this_round = self.arena.locator("form").get_attribute("data-key")
        form = self.arena.locator(f"[data-key={this_round}]")
        for color, number in (+chips).items():
            form.get_by_label(f"Add a {color} chip").click(click_count=number)
            expect(form.locator(f"[name={color}]")).to_have_value(str(number))
        press(form, "Bid")
        expect(form).to_have_count(0)

    def answer_the_duel(self, picks):
        """Whatever it asks after the first bids. Returns what that was."""
        asked = self.arena.locator("button:enabled").all_text_contents()
        if "Concede" in asked:
            spare = self.arena.locator(".stack:enabled + input").first.get_attribute("name")
            self.bid(Counter([spare]))
            return "tie"
        if "Keep this hand" in asked:
            if casts := "Add a white" in asked:
                press(self.arena, "Add a white")
                expect(self.arena).to_contain_text("illusion", ignore_case=True)
            press(self.arena, "Keep this hand")
            expect(self.arena.get_by_text("Keep this hand")).to_have_count(0)
            return "illusion" if casts else None
        if picks and (rest := self.arena.locator("[data-key=rest]")).count():
            click(rest)
            expect(rest).to_have_count(0)
            return "pick"
        return None

    def complain(self, text, link="Complain"):
        self.page.get_by_role("link", name=link, exact=True).click()
        self.page.get_by_label("Your complaint").fill(text)
        press(self.page, "Send")
        expect(self.page.locator("main")).to_contain_text(text)
        self.page.get_by_role("link", name="Back to your page").click()
        expect(self.page.locator(".stash")).to_be_visible()


def just_enough(fighter, score):
    """Reds first, since a fighter's count 2."""
    bid = Counter()
    for color in fighter.stash.elements():
        if bid.total() + bid["red"] <= score:
            bid[color] += 1
    return bid


class Lesson:
    def __init__(self, hub, visit):
        self.hub, self.visit = hub, visit
        self.dice, self.pictures = random.Random(1), count(1)
        self.seen, self.duels = Counter(), 0
        self.from_the_bank = Counter()  # Apart from the chips for levels.

    def look(self, stage, student):
        pages = {"teacher": self.teacher, "projector": self.projector, "phone": student.page}
        number = next(self.pictures)
        for name, page in pages.items():
            assert too_wide(page) == []
            assert "desk" not in page.locator("main").inner_text().lower()
            if folder := os.getenv("PICTURES"):
                path = Path(folder) / f"{number:02}-{stage}-{name}.png"
                page.screenshot(path=path, full_page=name == "phone")

    def player(self, student):
        return next(it for it in self.hub.get("players") if it["name"] == student.name)

    def audit(self):
        """Every chip came from the bank, each phone shows its own, and nothing is owed."""
        players = {it["name"]: it for it in self.hub.get("players")}
        held, issued = Counter(), self.from_the_bank.copy()
        for student in self.students:
            player = players[student.name]
            shown = [str(player["stash"][color]) for color in COLORS]
            expect(student.page.locator(".stash b")).to_have_text(shown)
            held.update(player["stash"])
            issued[OWN_COLOR[student.klass]] += player["level"] - 1
        assert held == issued
        assert self.hub.get("owed") == []
        assert len(self.hub.get("duels")) == self.duels

    def a_few(self, student):
        chips = list(student.stash.elements())
        return Counter(self.dice.sample(chips, min(len(chips), self.dice.randint(1, 3))))

    def duel(self, a, b, bids=None, thief=None, mate=None, picks=True):
        a.choose("Challenge someone", "Challenge", b)
        yield
        press(b.arena, "Accept")
        yield
        if mate:
            press(mate.arena, "Join")
            expect(a.arena).to_contain_text(mate.name)
        if thief:
            press(thief.find("Challenge someone", a), "Pickpocket")
            expect(a.arena).to_contain_text(f"Pickpocket! {thief.name}")
        for student, chips in zip((a, b), bids or (self.a_few(a), self.a_few(b)), strict=True):
            student.bid(chips)
            yield
        everyone = [it for it in (thief, a, mate, b) if it]
        for student in everyone * 300:
            if not any(it.arena.locator(".bout").count() for it in everyone):
                break
            self.seen[student.answer_the_duel(picks)] += 1
            yield
        for student in everyone:
            expect(student.arena.locator(".bout")).to_have_count(0)
            expect(student.page.locator("#result .verdict")).to_be_visible()
        self.duels += 1

    def rout(self, fighter, victim, thief=None):
        """The victim bids all that they have, and loses."""
        bids = just_enough(fighter, victim.stash.total()), victim.stash
        return self.duel(fighter, victim, bids, thief)

    def pairs(self, students, **how):
        able = [it for it in students if it.stash.total()]
        self.dice.shuffle(able)
        return [self.duel(a, b, **how) for a, b in zip(able[::2], able[1::2], strict=False)]

    def patch(self, complaint, *templates):
        page = self.teacher
        press(page.locator(".grievance").filter(has_text=complaint), "Answer with a patch")
        for number, template in enumerate(templates):
            page.get_by_label("Search the templates").fill(template.replace("-", " "))
            press(page.locator(f"[data-template={template}]:visible").first, "Add")
            expect(page.locator(".change").nth(number)).to_be_visible()
        page.get_by_role("button", name="Publish", exact=True).click()
        page.wait_for_url("**/console")
        expect(self.projector.get_by_label("Patch notes")).to_contain_text(complaint)
        self.look("patch", self.victims[0])
        press(page, "Resume play")

    def come_in(self):
        self.teacher = self.visit("/room", **LAPTOP)
        self.teacher.get_by_role("button", name=re.compile("^Phones alone")).click()
        with self.teacher.context.expect_page() as opened:
            self.teacher.get_by_role("link", name="Open the projector").click()
        self.projector = opened.value
        code = self.projector.locator("#join .join-code").inner_text()
        join_url, self.students = self.hub.get("game")["join_url"], []
        for number, name in enumerate(invented_names(self.dice)[:30]):
            if number % 5:
                page = self.visit(join_url, moderator=False, **PHONE)
            else:
                page = self.visit("/play", moderator=False, expected="401", **PHONE)
                page.get_by_label("Join code").fill(code.lower())
                page.get_by_role("button", name="Go in").click()
            klass = list(OWN_COLOR)[number % 3]
            self.students.append(Student(page, name, klass))
            self.from_the_bank.update([*COLORS, OWN_COLOR[klass], OWN_COLOR[klass]])
        self.fighters, self.wizards, self.thieves = (self.students[n::3] for n in range(3))
        self.victims = self.thieves[:3]
        expect(self.projector.get_by_role("heading", name="30 players joined")).to_be_visible()
        self.look("joined", self.students[0])
        self.teacher.get_by_role("button", name="Start the game").click()
        self.teacher.wait_for_url("**/console")

    def play_by_the_base_rules(self):
        bullies, pickpockets = self.fighters[:3], self.thieves[3:6]
        others = [*self.fighters[3:], *self.wizards, *self.thieves[6:]]
        for turn in range(2):
            victims = self.victims[turn:] + self.victims[:turn]
            together(*map(self.rout, bullies, victims, pickpockets), *self.pairs(others))
            self.audit()
            self.look("duels", pickpockets[0])
        assert set(self.seen) >= {"illusion", "pick", "tie"}
        assert sum(bool(it["thief"]) for it in self.hub.get("duels")) == 6

    def let_the_picks_run_out(self):
        self.hub.set_timings(phone_pick=2)
        bids = Counter(red=1, white=1, blue=1), Counter(blue=1)
        able = [it for it in self.students if it not in self.victims and it.stash >= bids[0]]
        together(*(self.duel(*able[n : n + 2], bids, picks=False) for n in (0, 2)))
        self.hub.set_timings(**TIMERS)
        self.audit()

    def run_out_and_refill(self):
        broke, champion = self.victims[0], self.fighters[0]
        for fighter in self.fighters[::-1]:
            if 0 < broke.stash.total() < fighter.stash["red"] * 2:
                together(self.rout(fighter, broke))
        expect(broke.arena).to_contain_text("You are out of chips")
        broke.complain("I have no chips left", "Ask for a patch")
        self.look("broke", broke)
        self.patch("I have no chips left", "refill", "trading")
        self.look("may-refill", broke)
        press(broke.page, "Refill 3 chips")
        press(broke.page, "Take these")
        self.from_the_bank["blue"] += 3
        self.audit()

        before = champion.stash
        broke.choose("Trade…", "Trade with", champion)
        press(broke.page.get_by_role("group", name="You give"), "Add a blue chip")
        press(broke.page, "Send the offer")
        self.look("trade", champion)
        press(champion.page.locator("#offers"), "Accept")
        wait_for(lambda: champion.stash == before + Counter(blue=1), "the trade")
        self.audit()

    def gain_a_level(self):
        champion = max(self.fighters, key=lambda it: (self.player(it)["wins"], it.stash.total()))
        for rival in self.thieves[::-1]:
            if self.player(champion)["level"] == 1 and rival.stash.total():
                bids = just_enough(champion, 1), Counter([next(rival.stash.elements())])
                together(self.duel(champion, rival, bids))
        expect(champion.page.locator("#result")).to_contain_text("For your new level")
        self.look("level", champion)
        self.audit()

    def change_class(self):
        turncoat, convert = self.wizards[:2]
        turncoat.complain("I picked the wrong class")
        self.patch("I picked the wrong class", "class-change", "new-class")
        for student, opener, klass in (
            (turncoat, "Change class…", "fighter"),
            (convert, "Join the new class, paladin?", "paladin"),
        ):
            press(student.page, opener)
            press(student.page, f"Change to {klass}")
            if student is turncoat:
                press(student.page.locator("#confirm"), f"Change to {klass}")
            expect(student.page.locator("#hero")).to_contain_text(klass.title())
        self.look("classes", convert)
        self.audit()

    def team_up_and_shop(self):
        by_wealth = sorted(self.students[1:], key=lambda it: -it.stash.total())
        buyer, captain, mate, rival = by_wealth[:4]
        captain.complain("Let us fight together")
        self.patch("Let us fight together", "teams", "shop-potion")

        before = buyer.stash
        click(buyer.page.locator("#shop").get_by_role("button"))
        wait_for(lambda: buyer.stash.total() == before.total() - 2, "the price to be paid")
        self.from_the_bank -= before - buyer.stash
        self.look("shop", buyer)
        duel = self.duel(buyer, by_wealth[4])
        next(duel), next(duel)
        click(buyer.arena.get_by_role("button", name="Play one more"))
        self.look("bidding", buyer)
        together(duel)
        expect(buyer.page.locator("#result")).to_contain_text("Potion")

        captain.choose("Team up…", "Team up with", mate)
        captain.page.get_by_label("Team's name").fill("Owls")
        press(captain.page, "Send the offer")
        press(mate.page.locator("#offers"), "Accept")
        expect(captain.page.locator("#sheet")).to_contain_text("Your team, Owls")
        together(self.duel(captain, rival, mate=mate))
        self.look("team", mate)
        together(*self.pairs([*self.thieves, *self.wizards[:2]]))
        self.audit()

    def hear_the_bell(self):
        self.look("late", self.fighters[0])
        self.hub.post("game/extend", {"seconds": 10 - self.hub.get("game")["ms_left"] // 1000})
        expect(self.projector.get_by_role("heading", name="The bell has rung")).to_be_visible()
        self.audit()
        self.look("bell", self.fighters[0])
        for student in self.students:
            student.page.get_by_role("link", name="How was it?").click()
            press(student.page, "Loved it")
        self.teacher.get_by_role("link", name="Open the debrief").click()
        expect(self.teacher.locator(".tally")).to_contain_text("30 of 30")
        self.look("debrief", self.fighters[0])


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_one_teacher_runs_a_game_for_thirty_phones(hub, visit):
    hub.set_timings(**TIMERS)
    lesson = Lesson(hub, visit)
    lesson.come_in()
    lesson.play_by_the_base_rules()
    lesson.let_the_picks_run_out()
    lesson.run_out_and_refill()
    lesson.gain_a_level()
    lesson.change_class()
    lesson.team_up_and_shop()
    lesson.hear_the_bell()
