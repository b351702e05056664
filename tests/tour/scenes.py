"""An evening with awkward names, stopped wherever there is something to look at."""

import random

from hub.games.rulecraft.bots.names import invented_names
from tests.support.bench import new_uid
from tests.support.programs import wait_for

CLASSES = ("fighter", "wizard", "thief")
COLORS = ("red", "white", "blue")
LONG_NAMES = [
    "Александра Константиновна Преображенская-Рождественская",
    "عبد الرحمن بن محمد بن عبد العزيز الفارسي الأندلسي",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末雲来末風来末",
    "ศรีสุวรรณภูมิมหาสมุทรปราการประเสริฐวงศ์ไพบูลย์",
    "वेंकटनरसिंहराजुवारिपेटा लक्ष्मीनारायण सुब्रह्मण्यम",
    "Παπαδημητρακοπουλοκωνσταντινοπουλοαναγνωστοπούλου",
]
COMPLAINTS = [
    "Thieves never win",
    "Волшебники слишком сильны, когда накопят много белых фишек, и никто не хочет играть",
    "المقاتلون يفوزون دائما ولا أحد يريد أن يلعب ضدهم",
]
ANY_TIME = [
    *("/", "/console", "/duels", "/desk", "/patches", "/complaints", "/balance", "/people"),
    *("/enter-duel", "/log", "/debrief", "/games", "/kit"),
]
SET_UP = [
    *("/ready", "/roster", "/print", "/add-table", "/invite", "/wiki", "/wiki/settings"),
    *("/print/sheets", "/print/badges", "/print/table-card", "/print/cards"),
]


class Scenes:
    """``shoot(scene, viewer, *paths)`` pictures pages. Each viewer has a browser of their own."""

    def __init__(self, hub, tables, camera, crowd):
        self.hub, self.tables, self.camera, self.crowd = hub, tables, camera, crowd
        self.shoot = camera.shoot
        self.dice = random.Random(1)
        self.chips = {color: [new_uid() for _ in range(crowd * 4)] for color in COLORS}
        self.badges = [new_uid() for _ in range(crowd)]

    def play(self):
        self.shoot("setup", "guest", "/play", "/sign-in", "/nowhere", "/wiki/join")
        if self.crowd:
            self.check_in()
        self.shoot("setup", "moderator", "/console", *SET_UP)
        self.shoot("setup", "guest", "/projector")
        self.hub.post("game/start")
        if self.crowd:
            self.duel_by_phone()
            self.duel(self.crowd * 3)
            self.duel_at_tables()
            self.complain()
        self.hub.post("drafts", {"title": "Кошелёк или жизнь"})
        self.hub.post("drafts/1/changes", {"template": "thief-blues"})
        self.hub.post("drafts/1/changes", {"template": "house-rule", "text": COMPLAINTS[1]})
        self.shoot("running", "moderator", "/drafts/1")
        self.hub.post("drafts/1/publish")
        self.shoot("frozen", "guest", "/projector")
        self.shoot("frozen", "moderator", "/patches")
        self.hub.post("game/resume")
        if self.crowd:
            self.duel(self.crowd)
            self.duel_at_tables()
            self.hub.post("duels/2/void")
            self.shoot("running", "moderator", "/duels/1", "/duels/1/amend", "/desk#1", "/people#1")
            self.shoot("running", "player", "/play")
        self.shoot("running", "moderator", *ANY_TIME, "/print/standings")
        self.shoot("running", "moderator", "/virtual-table", "/virtual-table/cards")
        self.shoot("running", "guest", "/projector", "/rules", "/feedback", "/table", "/table/t1")
        self.hub.post("game/end")
        self.shoot("ended", "moderator", "/console", "/debrief")
        self.shoot("ended", "guest", "/projector", "/poll")
        if self.crowd:
            self.shoot("ended", "player", "/play")
        self.hub.post("games")
        self.shoot("next", "moderator", "/games")
        if self.crowd:
            self.play_cards()

    def check_in(self):
        tags = [
            {"uid": uid, "kind": "chip", "color": it} for it in COLORS for uid in self.chips[it]
        ]
        self.hub.post("tags", {"tags": [*tags, {"uid": new_uid(), "kind": "referee"}]})
        names = [*LONG_NAMES, *invented_names(self.dice)][: self.crowd]
        for number, (name, badge) in enumerate(zip(names, self.badges, strict=True)):
            self.hub.post("players", {"name": name, "class": CLASSES[number % 3], "badge": badge})
        self.camera.link_phone("player", 1)
        self.camera.link_phone("rival", 2)

    def duel_by_phone(self):
        def move(viewer, name, **body):
            self.camera.post(viewer, "/play", f"/play/duels/1/{name}", {"round": 1, **body})

        self.camera.post("player", "/play", "/play/duels", {"opponent": 2})
        self.shoot("asked", "rival", "/play")
        move("rival", "accept")
        self.shoot("bidding", "rival", "/play")
        move("player", "bid", red=3)
        move("rival", "bid", blue=1)
        self.shoot("revealed", "rival", "/play")
        move("rival", "keep")

    def duel(self, count):
        """The long names win most, so that they lead every list."""
        for _ in range(count):
            a = self.dice.randint(1, self.dice.choice([len(LONG_NAMES), self.crowd]))
            b = self.dice.choice([it for it in range(1, self.crowd + 1) if it != a])
            rounds = [{"a": {"red": 2, "white": 1, "blue": 1}, "b": {"blue": 1}}]
            self.hub.request("/api/v1/duels", {"a": a, "b": b, "rounds": rounds})

    def duel_at_tables(self):
        self.hub.post("game/timings", {"timings": {"reveal": 0.2, "illusion": 0.1}})
        wait_for(lambda: all(it.cue("a") == "idle" for it in self.tables), "free tables")
        played = len(self.hub.get("duels")) + len(self.tables)
        for number, table in enumerate(self.tables):
            table.feed("a", [self.badges[2 * number]])
            table.feed("b", [self.badges[2 * number + 1]])
            table.feed("a", self.chips["red"][4 * number :][:4])
            table.feed("b", self.chips["white"][number:][:1])
        wait_for(lambda: len(self.hub.get("duels")) == played, "a duel at every table")
        self.shoot("result", "guest", "/table/t1")

    def complain(self):
        for text in COMPLAINTS:
            self.hub.post("complaints", {"text": text})

    def play_cards(self):
        self.hub.post("wiki/games")
        for seat, name in enumerate(LONG_NAMES[: 4 if self.crowd <= 10 else 6]):
            self.camera.post(f"seat{seat}", "/wiki/join", "/wiki/1/join", {"name": name})
        self.shoot("lobby", "seat0", "/wiki/1")
        self.camera.post("seat0", "/wiki/join", "/wiki/1/start", {})
        turn = self.hub.get("wiki/games")[0]["turn"]
        self.shoot("dealt", f"seat{turn}", "/wiki/1")
        self.shoot("dealt", "guest", "/wiki/1/screen")
        self.shoot("dealt", "moderator", "/wiki")
