from dataclasses import fields
from typing import get_args

import pytest

from hub import locale
from hub.games.rulecraft.builder import labels
from hub.games.rulecraft.builder.controls import controls_in
from hub.games.rulecraft.builder.form import Tap, form, tapped
from hub.games.rulecraft.builder.offer import on_offer
from hub.games.rulecraft.builder.work import Work, finished
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.rules import blocks, trigger_checks
from hub.games.rulecraft.rules import trigger_grammar as grammar
from hub.games.rulecraft.rules.checks import tidy
from hub.games.rulecraft.rules.stock import rule_name
from hub.words import speaking
from tests.games.rulecraft.builder.sitting import Sitting, on_the_page
from tests.support.triggers import add, counter, duel, publish, trigger

ODD_ONE = trigger(
    "<b>Odd</b>",
    "win",
    add({"dice": 20, "as": "fate", "times": -3, "over": -2, "plus": 4, "cap": 0}, "pot"),
    add(0, "level", "class") | {"if": [[-1, "!=", {"their": "played:orb", "times": 0}]]},
    {"take": {"bottom": "orb", "before": True}, "of": "orb"},
    {"set": -5, "to": "orb", "for": "them"},
    {"announce": 'A "win" & more'},
    when=[[{"room": "pot"}, "<=", {"dice": 20, "as": "fate"}]],
    who={"min_level": 20, "max_level": 40, "in_team": False, "boss": False, "player": 1},
    against={"leader": True, "klass": "thief"},
    uses=999,
    cooldown=0,
    minutes=7,
)
ODD_ONES = [
    counter("pot", shared=True, start=9, max=9),
    counter("orb", item=True, ranked=True),
    ODD_ONE,
    trigger("Rain", "clock", add(1, "chips", "everyone"), add(1, "pot"), every=86_400, once=True),
    trigger(
        "Tithe",
        "tie",
        add({"my": "chips", "over": 3, "up": True}, "chips", "poorest") | {"color": "red"},
    ),
    trigger("Yield", "score", {"outcome": "win", "for": "them"}),
    {
        "block": "sentence",
        "name": "Odd",
        "who": {"boss": True},
        "when": {"against": {"leader": True}, "standing": "lower", "after_tie": True},
        "effect": {"effect": "reward", "chips": 77, "per": "blue"},
        "cap": 0,
        "uses": 2,
        "cooldown": 61,
    },
]


def assert_round_trips(hub, blocks, draft):
    """From the page's own buttons, and even if every field is sent back just as it is shown."""
    held = [(it["key"], it["rule"]) for it in blocks]
    origins = [it for it in on_the_page(hub, draft) if (it["key"], it["rule"]) in held]
    assert {it["key"] for it in origins} == {key for key, _ in held} != set()
    for origin in origins:
        sitting = Sitting(hub, origin, draft)
        assert (sitting.shown.misfits, sitting.refused) == ([], False)
        sitting.draw([it for it in sitting.shown.values.items() if it[1] is not None])
        assert sitting.work["rule"] == origin["rule"]
        assert origin["rule"] | {"until_ms": None} in [
            it | {"until_ms": None} for it in sitting.put()
        ]


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_rule_of_a_template_opens_and_loses_nothing(hub, template):
    draft = hub.post("drafts")["id"]
    changes = hub.post(f"drafts/{draft}/changes", {"template": template})["changes"]
    assert_round_trips(hub, [it for it in changes if it["rule"]], draft)
    assert hub.get(f"drafts/{draft}")["changes"] == changes

    hub.post(f"drafts/{draft}/publish", {"title": "New"})
    keys, draft = {it["key"] for it in changes}, hub.post("drafts")["id"]
    in_force = [it for it in hub.get("rules")["blocks"] if it["key"] in keys]
    assert_round_trips(hub, in_force, draft)


def test_odd_rules_in_force_open_and_lose_nothing(hub):
    hub.player("thief")
    publish(hub, *ODD_ONES)
    assert_round_trips(hub, hub.get("rules")["blocks"], hub.post("drafts")["id"])


def test_an_everyday_rule_takes_few_taps(hub):
    sitting = Sitting(hub)
    assert sitting.says == "Choose when it happens."
    assert sitting.tap("on-lose").says == "Choose what changes, under Then."
    assert sitting.tap("do.new=chips").says.startswith("Decree: when you lose, you get 1 chip")
    assert hub.get("drafts/1")["changes"] == []
    assert sitting.put()[0]["do"] == [add(1, "chips")]


def test_the_whole_language_is_in_reach(hub):
    hub.player("thief")
    sitting = Sitting(hub).tap(
        *("on-win", "do.new=@0", "@0.name=pot", "@0.kind=shared", "@0.start=9", "@0.max=9"),
        *("do.0.by.from=dice", "do.0.by.dice=20", "do.0.by.name=fate", "do.0.how=lose"),
        *(
            "do.0.by.times=3",
            "do.0.by.over=-2",
            "do.0.by.up=on",
            "do.0.by.plus=-4",
            "do.0.by.cap=0",
        ),
        *("do.new=level", "do.1.whom=class", "do.1.conditions.new", "do.1.conditions.0.1=!="),
        *("do.1.conditions.0.0.from=number", "do.1.conditions.0.0=-1"),
        *("do.1.conditions.0.2.from=their", "do.1.conditions.0.2.measure=played:@1"),
        *("do.1.conditions.0.2.times=0", "@1.name=orb", "@1.ranked=on"),
        *("do.new=@1", "do.2.how=take", "do.2.by.from=bottom", "do.2.by.measure=@1"),
        *("do.2.by.before=on", "do.new=@1", "do.3.how=set", "do.3.by=-5", "do.3.whom=them"),
        *("do.new=@announce", 'do.4.announce=A "win" & more'),
        *("conditions.new", "conditions.0.0.from=room", "conditions.0.0.measure=@0"),
        *("conditions.0.1=<=", "conditions.0.2.from=dice", "conditions.0.2.dice=20"),
        *("conditions.0.2.name=fate", "who.min_level=20", "who.max_level=40", "who.boss=False"),
        *("who.player=1", "against.leader=on", "against.klass=thief", "name=<b>Odd</b>"),
        *("uses=999", "cooldown=0", "minutes=7"),
    )
    wanted = ODD_ONE | {"who": ODD_ONE["who"] | {"in_team": None}, "do": [*ODD_ONE["do"]]}
    wanted["do"][1] = wanted["do"][1] | {"add": 1}
    other = hub.post("drafts")["id"]
    for rule in (*ODD_ONES[:2], wanted):
        changes = hub.post(f"drafts/{other}/changes", {"rule": rule})["changes"]
    assert sitting.says == changes[-1]["new"]
    assert sitting.put() == [it["rule"] for it in changes]


def test_every_field_of_a_block_has_a_control(hub):
    """So that a part which is added to the language is not forgotten here."""
    hub.player("thief")
    keys = publish(hub, {"block": "teams", "size": 2}, *ODD_ONES)
    draft, names = hub.post("drafts")["id"], set()
    for origin in hub.get("rules")["blocks"]:
        if origin["key"] in keys:
            names |= {it.split(".")[-1] for it in Sitting(hub, origin, draft).shown.values}
    names |= Sitting(hub).tap("a-teams").shown.values.keys()
    kinds = (blocks.Trigger, blocks.Action, blocks.Amount, blocks.Who, blocks.Counter)
    kinds += (blocks.Sentence, blocks.When, blocks.Teams)
    picked_together = {
        *("my", "their", "top", "bottom", "room", "add", "set", "take", "outcome", "to", "of"),
        *("shared", "item", "do", "conditions", "who", "against", "when", "effect"),
    }
    every_field = {it.name for kind in kinds for it in fields(kind)}
    assert every_field - names - picked_together == {"block", "until_ms", "role"}


def test_every_word_of_the_grammar_has_a_label():
    assert labels.MEASURES.keys() == {*grammar.PLAYER_MEASURES, *grammar.ROOM_MEASURES}
    assert labels.TARGETS.keys() == {it for verb in grammar.TARGETS.values() for it in verb}
    assert labels.OUTCOMES.keys() == grammar.OUTCOMES.keys()
    for words, kind in [
        (labels.MOMENTS, blocks.Moment),
        (labels.WHOM, blocks.Whom),
        (labels.COMPARATORS, blocks.Comparator),
    ]:
        assert words.keys() == {*get_args(kind)}


@pytest.mark.parametrize("once", [False, True])
@pytest.mark.parametrize("on", get_args(blocks.Moment))
def test_the_lists_offer_all_that_fits_and_nothing_else(hub, on, once):
    publish(hub, *ODD_ONES[:2])
    game = hub.room[Game]
    offer = on_offer(game, game.drafts.get(hub.post("drafts")["id"]), 0)
    start = tapped(Work(), [Tap(f"on-{on}"), Tap("once", "on" * once)], offer)

    def picks(work, *names):
        """Every way of picking from these lists in turn. A list that is not there is skipped."""
        if not names:
            yield work.rule
            return
        lists = {it.name: it.options for it in controls_in(form(work, offer))}
        values = [it for group in lists.get(names[0], {}).values() for it in group]
        for value in [it for it in values if it and "@0" not in it] or [""]:
            yield from picks(tapped(work, [Tap(names[0], value)], offer), *names[1:])

    tested = tapped(start, [Tap("do.new", "chips"), Tap("conditions.new")], offer)
    doing = [*picks(start, "do.new", "do.0.how", "do.0.whom")]
    reading = [*picks(tested, "conditions.0.0.from", "conditions.0.0.measure")]
    for rule in doing + reading:
        rule = finished(Work(rule))
        if rule.do[0].announce is None:
            trigger_checks.check_counters(tidy(rule), offer.counters)

    done = {(it.do[0].verbs[0], it.do[0].target or it.do[0].outcome) for it in doing}
    for verb, targets in (grammar.TARGETS | {"outcome": grammar.OUTCOMES}).items():
        assert {(verb, it) for it, moments in targets.items() if on in moments} <= done
    read = {name for it in reading for amount in it.amounts for _, name in amount.measures}
    measures = grammar.ROOM_MEASURES | ({} if start.rule.once else grammar.PLAYER_MEASURES)
    assert {it for it, moments in measures.items() if on in moments} | {"pot", "orb"} <= read


@pytest.mark.parametrize(("on", "offered"), [("use", False), ("win", True)])
def test_a_gamble_cannot_be_built_so_that_a_miss_is_free(hub, on, offered):
    game = hub.room[Game]
    offer = on_offer(game, game.drafts.get(hub.post("drafts")["id"]), 0)
    taps = [f"on-{on}", "conditions.new"]
    work = tapped(
        Work(), [*map(Tap, taps), Tap("do.new", "chips"), Tap("do.0.conditions.new")], offer
    )
    lists = {it.name: it.options for it in controls_in(form(work, offer))}
    assert ("dice" in lists["conditions.0.0.from"][""]) == offered
    assert "dice" in lists["do.0.conditions.0.0.from"][""]


def test_a_price_must_be_paid_in_full_unless_the_moderator_says_not(hub):
    sitting = Sitting(hub).tap("on-use", "do.new=chips", "do.0.how=lose", "do.0.by=6")
    assert sitting.tap("do.new=level").says == "Decree: for 6 chips, you gain 1 level."
    assert "conditions.0.1" not in sitting.shown.values
    assert "if" not in sitting.tap("in_full=", "do.0.by=7").work["rule"]
    (rule,) = sitting.tap("in_full=on", "do.0.by=6").put()
    (key,), ana = publish(hub, rule), hub.player("fighter")
    assert hub.refusal(f"players/{ana.id}/use", {"rule": key})[0] == 409
    hub.post(f"players/{ana.id}/awards", {"chips": 1})
    assert hub.post(f"players/{ana.id}/use", {"rule": key})["level"] == 2


def test_a_templates_condition_follows_its_price(hub):
    draft = hub.post("drafts")["id"]
    hub.post(f"drafts/{draft}/changes", {"template": "shop-sword"})
    shop = next(it for it in on_the_page(hub, draft) if it["rule"].get("on") == "use")
    sitting = Sitting(hub, shop, draft).tap("do.0.by=2")
    no_sword = [{"my": "sword"}, "<", 1]
    assert sitting.work["rule"]["if"] == [[{"my": "chips"}, ">=", 2], no_sword]
    in_gold = sitting.tap("do.0.what=@0", "@0.name=gold").work["rule"]["if"]
    assert in_gold == [[{"my": "@0"}, ">=", 2], no_sword]
    assert sitting.tap("do.0.remove").work["rule"]["if"] == [no_sword]


@pytest.mark.parametrize(("taps", "way", "left"), [([], "down", 3), (["do.0.by.up=on"], "up", 2)])
def test_a_loss_is_rounded_as_it_reads(hub, taps, way, left):
    sitting = Sitting(hub).tap("on-lose", "do.new=level", "do.0.how=lose", "do.0.by.from=my")
    sitting.tap("do.0.by.over=2", *taps)
    assert sitting.says == f"Decree: when you lose, you lose half your level (rounded {way})."
    ana, bo = hub.player("fighter"), hub.player("thief")
    hub.post(f"players/{bo.id}/awards", {"levels": 4})
    publish(hub, *sitting.put())
    duel(hub, ana, bo, {"red": 5}, {"blue": 1})
    assert hub.sheet(bo)["level"] == left


@pytest.mark.parametrize(
    ("taps", "says"),
    [
        (
            "on-start do.new=@refuse conditions.common=0",
            "as a duel begins, if they were your last opponent, the duel is refused",
        ),
        (
            "on-score do.new=score conditions.common=1",
            "in each round, if they beat you last time, you score +1",
        ),
        (
            "on-win do.new=chips do.0.by.from=my do.0.by.measure=loot conditions.common=1",
            "when you win, if they had beaten you the time before, the bank pays you your share of "
            "the pool",
        ),
        (
            "on-tie do.new=chips do.0.how=lose do.0.color=red do.0.whom=richest",
            "when a round is tied, the bank charges the richest player 1 chip (in red)",
        ),
        ("on-lose do.new=places do.0.how=lose", "when you lose, your box loses 1 place"),
        ("on-lose do.new=level do.0.how=set", "when you lose, set your level to 1"),
        (
            "on-use do.new=chips do.0.how=lose do.0.by=2 do.0.color=blue do.new=places",
            "for 2 chips (in blue), you fill 1 place in your box",
        ),
        (
            "on-clock do.new=chips do.0.how=lose do.0.by.from=my do.0.by.measure=chips "
            "do.0.by.times=15 do.0.by.over=100",
            "every 5 minutes, the bank charges you 15% of your stash (rounded down)",
        ),
    ],
)
def test_wishes_read_as_players_would_say_them(hub, taps, says):
    assert Sitting(hub).tap(*taps.split()).says.endswith(f": {says}.")


def test_another_moment_marks_what_no_longer_fits_and_loses_nothing(hub):
    sitting = Sitting(hub).tap("on-score", "do.new=score", "conditions.new")
    before = sitting.tap("conditions.0.0.from=their", "conditions.0.0.measure=red").work
    sitting.tap("on=clock")
    assert sitting.shown.misfits == [
        *("conditions.0.0.from", "conditions.0.0.measure", "do.0.what", "do.0.how")
    ]
    assert sitting.refused
    assert sitting.refusal() == "outside_its_moment"
    assert sitting.tap("on=score").work == before


def test_a_new_counter_is_put_in_with_its_rule_or_not_at_all(hub):
    publish(hub, counter("pot"))
    sitting = Sitting(hub).tap("on-win", "conditions.new", "conditions.0.0.measure=pot")
    sitting.tap("do.new=@0")
    assert (sitting.refusal(), sitting.refused) == ("rule_unfinished", False)
    assert sitting.tap("@0.name=pot").refusal() == "counter_exists"
    assert sitting.tap("@0.name=potion", "uses=5000").refusal() == "out_of_range"
    made, rule = sitting.tap("uses=", "do.new=@1", "@1.name=spare", "do.1.remove").put()
    assert made["name"] == "potion"
    assert (rule["if"][0][0], rule["do"]) == ({"my": "pot"}, [add(1, "potion")])


def test_a_counter_made_the_rooms_is_read_as_the_rooms(hub):
    sitting = Sitting(hub).tap("on-win", "do.new=chips", "do.0.by.from=my", "do.0.by.measure=@0")
    _, rule = sitting.tap("@0.name=pot", "@0.ranked=on", "@0.kind=shared").put()
    assert rule["do"] == [add({"room": "pot"}, "chips")]


@pytest.mark.parametrize(
    ("taps", "part"),
    [
        (["a-setting", "name=ties_to_lower"], {"name": "ties_to_lower", "value": 1}),
        (["a-setting", "name=rematch_seconds"], {"value": 120}),
        (["a-desk", "value=4"], {"job": "refill", "value": 4}),
        (["a-teams", "size=6", "solo=on"], {"size": 6, "solo": True}),
        (["a-teams", "boss_level=9"], {"boss_level": 9}),
        (["a-house", "text=Bow."], {"text": "Bow."}),
        (["a-counter", "name=gem", "kind=item"], {"name": "gem", "item": True}),
        (["a-sentence", "uses=2", "cooldown=30"], {"name": "Decree", "uses": 2, "cooldown": 30}),
    ],
)
def test_the_other_kinds_of_rule_begin_in_the_same_place(hub, taps, part):
    (rule,) = Sitting(hub).tap(*taps).put()
    assert part.items() <= rule.items()


def test_a_rule_that_changed_meanwhile_is_not_overwritten(hub):
    rage = next(it for it in hub.get("rules")["blocks"] if it["key"] == "rage")
    mine, theirs = Sitting(hub, rage), Sitting(hub, rage, draft=1)
    theirs.tap("effect.points=3").put()
    assert mine.tap("cooldown=60").refusal() == "stale"


def test_taps_on_what_is_not_there_change_nothing(hub):
    sitting = Sitting(hub).tap("on-win", "do.new=chips")
    before = sitting.work
    sitting.draw([("do.7.by", 2), ("do.0.by", "1.5"), ("do.0.by", -2), ("do.0.what", "score")])
    assert sitting.work == before


def test_an_unsound_rule_is_drawn_with_the_reason(hub):
    rule = trigger(
        "X", "win", {}, add({}, "nothing"), {"to": "chips"}, when=[[{"my": "?"}, "=", 1]]
    )
    sitting = Sitting(hub, {"rule": rule, "key": None, "version": 0})
    assert sitting.refused
    assert "conditions.0.0.measure" in sitting.shown.misfits


def test_rules_with_no_name_are_told_apart_in_any_language(hub):
    def begun(draft=None):
        return Sitting(hub, draft=draft).tap("on-lose", "do.new=chips")

    publish(hub, trigger("decree", "lose", add(2, "chips")))
    first = begun()
    first.put()
    assert [it["name"] for it in begun(first.draft).put()] == ["Decree 2", "Decree 3"]
    assert begun().says.startswith("Decree 4: ")
    with speaking(locale.load("es")):
        assert rule_name("Decree 4") == "Decreto 4"
        assert rule_name("Decree nisi") == "Decree nisi"
    adjusted = Sitting(hub, on_the_page(hub, first.draft)[0], first.draft).tap("name=")
    assert adjusted.says.startswith("Decree 2: ")


def test_a_stock_name_is_edited_in_the_readers_language_and_stays_stock(hub):
    draft = hub.post("drafts")["id"]
    hub.post(f"drafts/{draft}/changes", {"rule": trigger("Prize", "win", add(1, "chips"))})
    origin = next(it for it in on_the_page(hub, draft) if it["rule"].get("name") == "Prize")
    hub.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "de"
    sitting = Sitting(hub, origin, draft)
    (field,) = (name for name, value in sitting.shown.values.items() if value == "Preis")
    assert [it["name"] for it in sitting.tap(f"{field}=Preis").put()] == ["Prize"]
