"""The templates with memory, chance and prices, each played at a table and by phone.

A score is a hand's chips plus its player's level, and everyone starts with five chips. A pool of
3 is split 2 and 1, so bidding TWO against ONE leaves both stashes as they were.
"""

import pytest

from tests.support.duelling import score
from tests.support.items import item_tag
from tests.support.phones import Phone

ONE, TWO = {"blue": 1}, {"blue": 2}
RAINBOW = {"red": 1, "white": 1, "blue": 1}


class AtATable:
    def __init__(self, hub):
        self.hub = hub

    def begin(self, a, b):
        self.table = self.hub.table(f"t{len(self.hub.get('tables'))}")
        self.players = a, b
        self.table.seat(a, b)
        return "refused" not in self.table.cues

    def join(self, mate):
        self.table.tap("a", mate)
        return "refused" not in self.table.cues

    def bid(self, a_bid, b_bid, potions=0, whites=0):
        for _ in range(potions):
            self.table.put("a", item_tag(self.hub, "potion"))
        self.table.drop("a", **a_bid)
        self.table.drop("b", **b_bid)
        self.table.wait(2)
        if whites:
            self.table.drop("a", white=whites)
            self.table.wait(5)

    def both_concede(self):
        for tray, player in zip("ab", self.players, strict=True):
            self.table.tap(tray, player)
        self.table.wait(4)


class ByPhone:
    def __init__(self, hub):
        self.hub = hub

    def begin(self, a, b):
        self.a, self.b = Phone(self.hub, a), Phone(self.hub, b)
        if self.a.post("duels", opponent=b.id).status_code != 201:
            return False
        self.b._move("accept")
        return True

    def join(self, mate):
        return Phone(self.hub, mate)._move("join").status_code == 200

    def bid(self, a_bid, b_bid, potions=0, whites=0):
        self.a.do("bid", **a_bid, items={"potion": potions} if potions else {})
        self.b.do("bid", **b_bid)
        if whites:
            self.a.do("illusion", white=whites)
            self.a.do("keep")

    def both_concede(self):
        self.a.do("concede")
        self.b.do("concede")


@pytest.fixture(params=[AtATable, ByPhone])
def venue(request, hub):
    return request.param(hub)


@pytest.fixture
def duel(hub, venue):
    def play(a, b, a_bid=TWO, b_bid=ONE, **more):
        before = len(hub.duels)
        assert venue.begin(a, b)
        venue.bid(a_bid, b_bid, **more)
        (played,) = hub.duels[before:]
        return played

    return play


@pytest.fixture
def dice(monkeypatch):
    """The rolls to come."""
    rolls = []
    monkeypatch.setattr("hub.games.rulecraft.triggers.dice.fresh", lambda *_: rolls.pop(0))
    return rolls


def stashes(hub, *players):
    return [hub.sheet(it)["stash_estimate"] for it in players]


def award(hub, player, **what):
    hub.post(f"players/{player.id}/awards", what)


def use(hub, player, rule):
    return hub.client.post(f"/api/v1/players/{player.id}/use", json={"rule": rule}).status_code


def test_hot_streak(hub, duel, ana, bo):
    hub.patch("hot-streak")
    assert [score(duel(ana, bo)) for _ in range(4)] == [(3, 2), (3, 2), (3, 2), (4, 2)]


def test_pity(hub, duel, ana, bo):
    hub.patch("pity")
    scores = [score(duel(ana, bo)) for _ in range(5)]
    assert scores == [(3, 2), (3, 2), (3, 2), (3, 4), (3, 2)]


def test_streak_breaker(hub, duel, ana, bo):
    hub.patch("streak-breaker")
    for streak, stash in ((2, 5), (3, 7)):
        for _ in range(streak):
            duel(ana, bo)
        duel(bo, ana)
        assert stashes(hub, ana, bo) == [5, stash]


def test_dice_bonus(hub, duel, dice, ana, bo):
    hub.patch("dice-bonus")
    dice += [1, 6]
    played = duel(ana, bo)
    assert (score(played), [it["sides"] for it in played["rolls"]]) == ((4, 8), [6, 6])


def test_critical_hit(hub, duel, dice, ana, bo):
    hub.patch("critical-hit")
    dice += [5, 6]
    assert score(duel(ana, bo)) == (3, 5)


def test_rage_cooldown(hub, duel, ana, bo):
    hub.patch("new-class")
    hub.patch("rage-cooldown")
    paladin, reds = hub.player("paladin"), {"red": 2}
    assert score(duel(ana, bo)) == (3, 2)  # With no red, it is not spent.
    for player in (ana, paladin):
        assert [score(duel(player, bo, reds))[0] for _ in range(2)] == [5, 3]
    hub.wait(120)
    assert [score(duel(ana, bo, reds))[0] for _ in range(2)] == [5, 3]
    hub.post("patches", {"title": "Undo", "changes": [{"repeal": "setting:rage_cooldown"}]})
    hub.post("game/resume")
    assert [score(duel(ana, bo, reds))[0] for _ in range(2)] == [5, 5]


def test_second_wind(hub, venue, duel, ana, bo):
    hub.patch("second-wind")
    award(hub, bo, chips=5)
    assert score(duel(ana, bo)) == (3, 2)
    assert use(hub, ana, "second-wind") == 200
    venue.begin(ana, bo)
    venue.bid(ONE, {"blue": 5})
    venue.bid(ONE, ONE)
    assert [it["score"] for it in hub.duels[-1]["rounds"]] == [{"a": 6, "b": 6}, {"a": 6, "b": 2}]
    assert (score(duel(ana, bo)), use(hub, ana, "second-wind")) == ((3, 2), 409)


def test_a_duel_that_nobody_wins_spends_a_second_wind(hub, venue, duel, ana, bo):
    hub.patch("second-wind")
    award(hub, bo, chips=5)
    use(hub, ana, "second-wind")
    venue.begin(ana, bo)
    venue.bid(ONE, {"blue": 5})
    venue.both_concede()
    assert (hub.duels[-1]["winner"], score(duel(ana, bo))) == (None, (3, 2))


def test_consolation(hub, duel, ana, bo):
    hub.patch("consolation")
    duel(ana, bo)
    assert stashes(hub, ana, bo) == [5, 6]


def test_entry_fee(hub, venue, ana, bo):
    hub.patch("entry-fee")
    venue.begin(ana, bo)
    venue.bid(ONE, ONE)
    venue.bid(TWO, ONE)
    assert stashes(hub, ana, bo) == [5 - 1 - 3 + 3, 5 - 1 - 2 + 2]
    assert [it["chips"] for it in hub.get("owed")] == [-1, -1]


def test_winner_takes_all(hub, duel, ana, bo):
    hub.patch("winner-takes-all")
    duel(ana, bo, {"red": 3}, {"blue": 5})
    assert stashes(hub, ana, bo) == [10, 0]


def test_wealth_tax(hub, duel, ana, bo):
    award(hub, ana, chips=5)
    award(hub, bo, chips=6)
    hub.patch("wealth-tax")
    duel(ana, bo)
    hub.wait(280)
    assert stashes(hub, ana, bo) == [10, 11]
    hub.wait(20)
    assert stashes(hub, ana, bo) == [10, 10]


def test_basic_income(hub, duel, ana, bo):
    award(hub, ana, chips=-2)
    award(hub, bo, chips=-3)
    hub.patch("basic-income")
    duel(ana, bo)
    hub.wait(280)
    assert stashes(hub, ana, bo) == [3, 2]
    hub.wait(20)
    assert stashes(hub, ana, bo) == [3, 3]


def test_shop_sword(hub, duel, ana, bo):
    hub.patch("shop-sword")
    award(hub, ana, chips=5)
    award(hub, bo, chips=-2)
    assert [use(hub, it, "shop-sword") for it in (ana, ana, bo)] == [200, 409, 409]
    assert [score(duel(ana, bo)) for _ in range(2)] == [(4, 2), (4, 2)]
    assert stashes(hub, ana, bo) == [6, 3]


def test_shop_potion(hub, duel, ana, bo):
    hub.patch("shop-potion")
    assert [use(hub, ana, "shop-potion") for _ in range(3)] == [200, 200, 409]
    award(hub, ana, chips=4)
    assert score(duel(ana, bo)) == (3, 2)
    assert score(duel(ana, bo, potions=2)) == (9, 2)
    assert (hub.sheet(ana)["counters"], stashes(hub, ana)) == ({"potion": 0}, [5])


def test_level_for_sale(hub, duel, ana, bo):
    hub.patch("level-for-sale")
    award(hub, ana, chips=20)
    assert [use(hub, it, "level-for-sale") for it in (ana, ana, bo)] == [200, 409, 409]
    assert (score(duel(ana, bo)), stashes(hub, ana)) == ((4, 2), [15])


def test_jackpot(hub, duel, ana, bo):
    hub.patch("jackpot")
    duel(ana, bo)
    duel(ana, bo, {"red": 3}, RAINBOW)
    assert (hub.get("game")["counters"], stashes(hub, ana, bo)) == ({"jackpot": 2}, [6, 4])
    duel(bo, ana, RAINBOW, ONE)
    assert (hub.get("game")["counters"], stashes(hub, ana, bo)) == ({"jackpot": 0}, [6, 4 + 3])


def test_a_shared_side_adds_to_the_jackpot_and_is_paid_it_once(hub, venue, ana, bo, thief):
    hub.patch("jackpot", 5)
    hub.patch("teams")
    hub.post("teams", {"members": [bo.id, thief.id]})
    for hand, pot, stash in ((TWO, 5, 5), (RAINBOW, 0, 15)):
        assert venue.begin(bo, ana)
        assert venue.join(thief)
        venue.bid(hand, ONE)
        assert (hub.get("game")["counters"]["jackpot"], stashes(hub, bo, thief)) == (
            pot,
            [stash, 5],
        )


def test_quest_classes(hub, duel, ana, bo, wizard):
    hub.beat(ana, wizard)
    hub.patch("quest-classes")
    fighter, levels = hub.player("fighter"), []
    for opponent in (bo, bo, fighter, fighter):
        duel(ana, opponent)
        levels.append(hub.sheet(ana)["level"])
    assert levels == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("mine", "theirs", "scores"),
    [
        ({"red": 2}, {"blue": 1}, (5, 2)),
        ({"blue": 2}, {"white": 1}, (5, 2)),
        ({"white": 2}, {"red": 1}, (5, 2)),
        ({"red": 2}, {"red": 1}, (3, 2)),
        (RAINBOW, {"red": 2, "white": 1}, (6, 7)),
    ],
)
def test_color_triangle(hub, duel, bo, thief, mine, theirs, scores):
    hub.patch("color-triangle")
    assert score(duel(bo, thief, mine, theirs)) == scores


def test_half_level(hub, duel, ana, bo):
    hub.patch("half-level")
    for half in (0, 1, 1, 2, 2):
        assert score(duel(ana, bo)) == (2 + half, 1)
        award(hub, ana, levels=1)


def test_double_illusion(hub, duel, wizard, bo):
    award(hub, wizard, levels=1)
    hub.patch("double-illusion")
    assert score(duel(wizard, bo, ONE, {"blue": 5}, whites=4)) == (7, 6)
    rounds = [{"a": ONE, "b": ONE, "illusion": {"a": {"white": 5}}}]
    assert hub.refusal("duels", {"a": wizard.id, "b": bo.id, "rounds": rounds})[0] == 422


def test_steal_a_win(hub, duel, ana, bo, thief):
    hub.patch("steal-a-win")
    boxes = []
    for winner, loser in ((ana, thief), (bo, ana), (bo, ana), (ana, bo)):
        duel(winner, loser)
        boxes.append([hub.sheet(it)["progress"] for it in (ana, bo)])
    assert boxes == [[1, 0], [0, 2], [0, 2], [1, 2]]


def test_no_bullying(hub, venue, duel, ana, bo):
    hub.patch("no-bullying")
    award(hub, ana, levels=2)
    assert score(duel(ana, bo)) == (5, 2)
    award(hub, ana, levels=1)
    assert (venue.begin(ana, bo), venue.begin(bo, ana)) == (False, False)
    hub.patch("raid-boss")
    assert score(duel(bo, hub.player("fighter", boss=True))) == (3, 11)


def test_revenge(hub, duel, ana, bo, thief):
    hub.beat(ana, bo)
    hub.patch("revenge")
    assert score(duel(bo, thief)) == (3, 2)
    assert [score(duel(bo, ana)) for _ in range(3)] == [(5, 2), (3, 2), (3, 4)]


def test_guilds(hub, venue, duel, ana, bo, thief):
    hub.patch("guilds")
    hub.post("teams", {"members": [ana.id, thief.id], "name": "Owls"})
    assert venue.begin(ana, bo)
    venue.join(thief)
    venue.bid(TWO, ONE)
    assert [hub.sheet(it)["wins"] for it in (ana, thief)] == [1, 0]
    for more, bonus in ((3, 0), (0, 1), (4, 2), (14, 3)):
        for _ in range(more):
            hub.beat(thief, bo)
        assert score(duel(ana, bo)) == (3 + bonus, 2)  # After 4, 5, 10 and 25 wins.


def test_happy_hour(hub, duel, ana, bo, thief):
    hub.patch("happy-hour")
    duel(ana, bo)
    duel(ana, bo)
    assert hub.sheet(ana)["progress"] == 2
    hub.wait(300)
    duel(ana, thief)
    assert hub.sheet(ana)["progress"] == 3
