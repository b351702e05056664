import re
from html import unescape

import pytest

from hub.games.rulecraft.builder.past import last_duels, recall
from hub.games.rulecraft.duels.corrections import books_then
from hub.games.rulecraft.game import Game
from tests.support.triggers import add, counter, duel, publish, trigger


@pytest.fixture
def cast(hub):
    """Ana has beaten Bo by 3 to 2."""
    ana, bo = hub.player("wizard", name="Ana"), hub.player("thief", name="Bo")
    cy = hub.player("thief", name="Cy")
    if hub.get("game")["phase"] == "setup":
        hub.post("game/start")
    duel(hub, ana, bo, {"white": 2}, {"blue": 1})
    return ana, bo, cy


def read(hub, draft):
    reply = hub.client.get(f"/drafts/{draft}/tryout")
    assert reply.status_code == 200
    return " ".join(unescape(re.sub("<[^>]*>", " ", reply.text)).split())


def tried(hub, *changes):
    draft = hub.post("drafts")["id"]
    for it in changes:
        hub.post(f"drafts/{draft}/changes", {"rule": it} if "block" in it else it)
    return read(hub, draft)


def for_thieves(points):
    return trigger("Sly", "score", add(points, "score"), who={"klass": "thief"})


def test_it_tells_the_terms_the_winner_and_what_follows(hub, cast):
    said = tried(hub, for_thieves(2))
    assert said.startswith("It would have changed the last duel. Duel 1: Ana against Bo")
    assert "Bo would have won, not Ana. Bo would have scored 4, not 2: Sly +2." in said
    assert re.search(r"For Ana: \S+ chips? and \N{MINUS SIGN}1 box place\.", said)
    assert "dice" not in said


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ([for_thieves(1)], "It would have been a tie, and gone to another round."),
        (
            [trigger("Truce", "start", {"outcome": "refuse"})],
            "It would have been refused. The rule Truce",
        ),
        ([{"template": "max-bid", "value": 1}], "It would have been refused."),
        ([{"template": "consolation"}], "For Bo: +1 chip."),
        ([{"template": "wins-per-level", "value": 1}], "For Ana: +1 chip and +1 level."),
        ([trigger("Cheer", "win", {"announce": "Hurrah"})], "would have said “Hurrah”."),
        ([trigger("Rain", "win", add(2, "chips", "everyone"))], "For Ana, Bo and Cy: +2 chips."),
        ([counter("pot", shared=True), trigger("Pot", "win", add(1, "pot"))], "the room: +1 pot."),
        ([{"template": "hot-streak"}], "It would not have changed the last duel."),
        ([{"template": "house-rule", "text": "Bow."}], "A replay cannot show this one"),
    ],
)
def test_each_kind_of_change_is_told(hub, cast, changes, words):
    assert words in tried(hub, *changes)


def test_a_tie_broken_sooner_a_lost_pickpocket_and_a_rematch_are_told(hub, cast):
    ana, bo, cy = cast
    rounds = [{"a": {"red": 1}, "b": {"red": 1}}, {"a": {"red": 3}, "b": {"red": 2}}]
    hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": rounds, "thief": cy.id})
    assert "Ana would have won in round 1." in tried(hub, for_thieves(-1))
    assert "There would have been no pickpocket." in tried(hub, {"repeal": "pickpocket"})
    assert tried(hub, {"template": "rematch-cooldown"}).count("too soon for a rematch") == 1


def test_each_of_the_last_five_goes_by_the_books_of_its_time(hub, cast):
    ana, bo, _ = cast
    for _ in range(6):
        hub.wait(5)
        hub.beat(ana, bo)
    hub.post("duels/6/void")
    late = hub.player("fighter")
    hub.beat(late, bo)
    said = tried(hub, trigger("Hot", "score", add({"my": "win-streak"}, "score")))
    assert re.findall(r"Duel (\d)", said) == [*"87543"]
    assert re.findall(r"Hot \+(\d)", said) == [*"5432"]
    assert "4 of the last 5 duels" in said
    game = hub.room[Game]
    for then in last_duels(recall(game, hub.room.clock.ms)):
        assert then.books == books_then(game, game.duel(then.duel.id))


def test_real_dice_stay_and_made_up_ones_never_change_or_are_stored(hub, cast):
    ana, bo, _ = cast
    (key,) = publish(hub, trigger("Luck", "score", add({"dice": 6}, "score")))
    duel(hub, ana, bo, {"red": 1}, {"red": 1}, rolls={"a": [6], "b": [1]})
    doubled = trigger("Luck", "score", add({"dice": 6, "times": 2}, "score"))
    newer, older = tried(hub, {"key": key, "rule": doubled}).split("Duel 1")
    assert "Ana would have scored 14, not 8: Luck +6." in newer
    assert "made-up" not in newer
    assert "With made-up dice" in older
    assert "compared under today's rules" in older

    def stored():
        """The page's CSRF token is signed with the time, so it differs from second to second."""
        log = re.sub(r'(csrf.token" (value|content)=)"[^"]+"', r"\1", hub.client.get("/log").text)
        return hub.everything(), log

    before = stored()
    assert len({read(hub, 1) for _ in range(5)}) == 1
    assert stored() == before


def test_a_rule_that_is_not_about_duels_says_whom_it_would_reach(hub, cast):
    hub.post(f"players/{cast[2].id}/awards", {"chips": 20, "reason": "Luck"})
    said = tried(hub, {"template": "wealth-tax"})
    assert said.endswith("is not about duels. Right now it would reach Cy.")
    assert "last duel" not in said
    assert "Right now Cy could use it." in tried(hub, {"template": "level-for-sale"})
    lottery = trigger("Draw", "publish", add({"dice": 6}, "chips", "everyone"), once=True)
    assert "reach Ana, Bo and Cy. The dice for that are made up." in tried(hub, lottery)


def test_it_is_hidden_with_the_balance(hub, cast):
    assert tried(hub, for_thieves(2))
    hub.post("balance/hide")
    assert read(hub, 1) == ""


def test_with_no_duel_or_no_change_there_is_little_to_say(hub):
    assert tried(hub) == ""
    assert tried(hub, for_thieves(2)) == "There is no duel yet to try it on."
