"""Under any stack of patches, no duel makes or loses a chip, and every duel ends."""

import json
from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hub.core.kit.colors import COLORS
from hub.core.tables.sides import SIDES
from hub.errors import Invalid
from hub.games.rulecraft.patching.changes import Change, resolve
from hub.games.rulecraft.rules.checks import check
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Play
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.rules.who_wording import Names
from hub.games.rulecraft.rules.wording import patch_notes
from tests.support.bench import Bench, new_uid
from tests.support.random_rules import changes

classes = st.sampled_from(["fighter", "wizard", "thief"])
few = st.integers(0, 3)
bids = st.builds(Hand, few, few, few).filter(lambda hand: hand.size)


signed = st.integers(-2, 2)


@st.composite
def rulesets(draw):
    ruleset = BASE_RULES
    for change in draw(st.lists(changes, max_size=12)):
        with suppress(Invalid):
            patched = ruleset.patched(
                "Any", resolve(Change.model_validate_json(json.dumps(change)), ruleset, "Any")
            )
            check(patched, (), ())
            assert all(note.old or note.new for note in patch_notes(ruleset, patched, Names()))
            ruleset = patched
    return ruleset


@st.composite
def outcomes(draw):
    ruleset, ids = draw(rulesets()), iter(range(1, 99))
    sides = {
        side: tuple(
            Character(next(ids), draw(classes), draw(st.integers(1, 3)), team, draw(st.booleans()))
            for _ in range(draw(st.integers(1, ruleset.team_size)))
        )
        for team, side in enumerate(SIDES)
    }
    matchup, plays, conceded = Matchup(ruleset, sides), [], None
    assume(not matchup.sides_fault())
    while not conceded:
        plays.append({side: draw(legal_plays(matchup, side)) for side in SIDES})
        if matchup.score(plays[-1], len(plays) > 1).winner:
            break
        conceded = draw(st.sampled_from([None, "a", "b", "both"]))
    thief = Character(99, "thief", 1)
    tries = draw(st.booleans()) and not matchup.pickpocket_fault(thief)
    return ruleset, matchup.settle(plays, thief if tries else None, conceded)


@st.composite
def legal_plays(draw, matchup, side):
    bid = Hand.of(draw(bids).colors()[: matchup.ruleset.settings.max_bid])
    illusions = [draw(st.builds(Hand, signed, signed, signed)), Hand(white=draw(signed)), Hand()]
    plays = (Play(bid, illusion) for illusion in illusions)
    return next(play for play in plays if not matchup.illusion_fault(side, play))


@settings(max_examples=400)
@given(outcomes())
def test_the_loot_is_exactly_the_pool(played):
    ruleset, outcome = played
    hands = [play.hand for each in outcome.rounds for play in each.plays.values()]
    loot = outcome.loot
    assert sum(outcome.gains.values()) == 0
    assert all(hand.size and hand.count(color) >= 0 for hand in hands for color in COLORS)
    if outcome.winner is None:
        assert (loot.winner, loot.loser, loot.thief, outcome.wins) == (0, 0, 0, ())
        return
    pool = sum(hand.size for hand in hands) + (outcome.thief is not None)
    assert loot.winner + loot.loser + loot.thief == sum(outcome.shares.values()) == pool
    assert loot.winner - loot.loser in ((0, 1) if ruleset.settings.odd_chip_to_loser else (1, 2))
    assert min(*outcome.shares.values(), *outcome.rewards.values()) >= 0
    takeable = sum(hand.red + hand.white for hand in hands)
    assert loot.thief <= min(ruleset.settings.pickpocket_take, takeable)


moves = st.one_of(
    st.tuples(st.just("chip"), st.sampled_from(SIDES), st.integers(0, 8)),
    st.tuples(st.just("chip"), st.sampled_from(SIDES), st.integers(0, 8)),
    st.tuples(st.just("tap"), st.sampled_from(SIDES), st.integers(0, 5)),
    st.tuples(st.just("wait"), st.none(), st.sampled_from([0.5, 2, 3, 5, 21])),
)


@settings(max_examples=100)
@given(
    st.booleans(),
    st.tuples(classes, classes),
    st.lists(changes, max_size=6),
    st.lists(moves, min_size=8, max_size=40),
)
def test_a_table_counts_no_chip_twice_and_every_duel_ends(flat, duellists, stack, script):
    hub = Bench()
    players = [hub.player(klass) for klass in (*duellists, "thief", "wizard")]
    for change in stack:
        reply = hub.client.post("/api/v1/patches", json={"title": "Any", "changes": [change]})
        assert reply.status_code in (201, 422)
    hub.client.post("/api/v1/teams", json={"members": [players[0].id, players[3].id]})
    hub.post("game/start")
    tags = [*(player.badge for player in players), hub.tag("referee"), new_uid()]
    chips = hub.chips(red=3, white=3, blue=3)
    table = hub.table(flat=flat)
    table.seat(*players[:2])
    for move, tray, which in script:
        if move == "wait":
            table.wait(which)
        elif move == "tap":
            table.show(tray, tags[which])
        elif chips[which] in table.present[tray]:
            table.lift(tray, chips[which])
        else:
            table.put(tray, chips[which])
    table.wait(200)

    assert table.cues == ("idle", "idle")
    assert table.health["bad_messages"] == 0
    for duel in hub.duels:
        hands = [hand for played in duel["rounds"] for hand in played["hand"].values()]
        for color in ("red", "white", "blue"):
            assert sum(hand[color] for hand in hands) <= 3
        pool = sum(sum(hand.values()) for hand in hands) + (duel["thief"] is not None)
        assert sum(duel["loot"].values()) == (pool if duel["winner"] else 0)
