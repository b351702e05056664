"""Bots at tables under triggers: each kind is really met, and no chip goes astray."""

from tests.games.rulecraft.bots.room import finish_and_count_chips, play_on, playing
from tests.support.triggers import add, trigger


def publish(hub, *changes):
    asked = [{"template": it} if isinstance(it, str) else {"rule": it} for it in changes]
    hub.post("patches", {"title": "Test", "changes": asked})
    hub.post("game/resume")


def play_until(hub, signs):
    for _ in range(40):
        play_on(hub, 5)
        duels = [duel for duel in hub.get("duels") if duel["patch"]]
        if not (missing := [sign for sign, is_seen in signs(duels).items() if not is_seen]):
            return
    raise AssertionError(missing)


def labels(duels):
    rounds = [played for duel in duels for played in duel["rounds"]]
    return {term["label"] for it in rounds for side in "ab" for term in it["terms"][side]}


def test_the_lights_are_enough_where_triggers_change_the_duel_itself(tmp_path):
    """The bots cannot foresee the last three, which roll dice."""
    with playing(tmp_path, players=9) as (hub, demo):
        publish(
            hub,
            *("dice-bonus", "double-illusion", "no-bullying", "rage-cooldown", "refill"),
            trigger("Small stakes", "start", {"set": {"dice": 3}, "to": "max-bid"}),
            trigger("Not now", "start", {"outcome": "refuse"}, when=[[{"dice": 9}, "=", 1]]),
            trigger("Fluke", "score", {"outcome": "win"}, when=[[{"dice": 4}, "=", 1]]),
        )
        play_on(hub, 15)
        finish_and_count_chips(hub, demo)
        assert "Luck" in labels(hub.get("duels"))


def test_bots_pay_buy_play_items_and_join_guilds(tmp_path):
    def signs(duels):
        return {
            "a guild": any(team["name"] for team in hub.get("teams")),
            "a fee": any(it["amount"] < 0 for duel in duels for it in duel["effects"]),
            **{label: label in labels(duels) for label in ("Potion", "Sword")},
        }

    with playing(tmp_path, players=9, tables=2) as (hub, demo):
        publish(
            hub,
            *("shop-potion", "shop-sword", "guilds", "entry-fee", "winner-takes-all", "refill"),
            trigger("Prize", "win", add(3, "chips")),
            trigger("Dividend", "level-up", add(1, "chips", "everyone")),
            trigger("Mugging", "use", {"take": 1, "of": "chips"}, uses=1),
        )
        play_until(hub, signs)
        finish_and_count_chips(hub, demo, rules_take_chips=True)
