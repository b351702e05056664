"""Random rules from the whole of the language, as JSON. Each is one that the hub must accept."""

from tests.support.triggers import counter

CLASSES = ["fighter", "wizard", "thief"]
COLORS = ["red", "white", "blue"]
AFTER_START = ["score", "tie", "win", "lose", "pickpocket"]
IN_A_DUEL = ["start", *AFTER_START]
WITH_THEM = [*IN_A_DUEL, "use"]
MOMENTS = [*WITH_THEM, "score", "win", "level-up", "clock", "publish"]
OWN = ["XP", "potion"]
OF_A_PLAYER = [
    *("level", "chips", "wins", "losses", "win-streak", "loss-streak", "progress"),
    *("classes-beaten", "class-size", "team-size", "team-wins", "idle-minutes", *OWN),
]
BETWEEN_TWO = ["wins-over-them", "streak-over-them", "streak-with-them", "same-team"]
IN_THE_ROOM = ["everyone", "richest", "poorest"]
OF_A_ROUND = ["hand", *COLORS, "colors", "played:potion", "level-bonus", "base-score"]
OF_A_ROUND += ["illusion-size"]


def some_of(rng, chance, **fields):
    return {name: value for name, value in fields.items() if rng.random() < chance}


def counters(rng):
    def limits():
        return some_of(rng, 0.6, start=rng.randint(0, 2), max=rng.randint(2, 6))

    return [
        counter("XP", ranked=True, **limits()),
        counter("potion", item=True, **limits()),
        counter("pot", shared=True, **limits()),
    ]


def who(rng):
    levels = rng.choice([{"min_level": 2}, {"max_level": rng.randint(1, 3)}])
    return some_of(
        rng, 0.12, klass=rng.choice(CLASSES), leader=True, in_team=rng.random() < 0.5, **levels
    )


def durations(rng):
    return some_of(
        rng, 0.15, uses=rng.randint(1, 3), cooldown=rng.choice([15, 60]), minutes=rng.randint(1, 4)
    )


def amount(rng, on, once):
    if rng.random() < 0.35:
        return rng.randint(-2, 4)
    players = [] if once else ["my", "my", "their"] if on in WITH_THEM else ["my"]
    scope = rng.choice([*players, *players, "top", "bottom", "room", "dice"])
    lasting, passing = OF_A_PLAYER, []
    if scope == "room":
        lasting = ["classes", "minute", "minutes-left", "pot", "pot"]
        passing = ["round", "pool"] if on in IN_A_DUEL else []
    elif scope in ("my", "their"):
        lasting = OF_A_PLAYER + BETWEEN_TWO * (on in WITH_THEM)
        passing = OF_A_ROUND * (on in AFTER_START) + ["score", "loot"] * (on in ("win", "lose"))
    measure = rng.choice(lasting + passing)
    if scope == "dice":
        it = rng.choice([{"dice": rng.randint(1, 6)}, {"dice": 4, "as": "luck"}])
    else:
        it = {scope: measure} | some_of(rng, 0.3 * (measure in lasting), before=True)
    sums = {"times": rng.randint(-3, 3), "over": rng.choice([2, 3, -2]), "plus": rng.randint(-2, 2)}
    return it | some_of(rng, 0.25, **sums, up=True) | some_of(rng, 0.7, cap=rng.randint(0, 5))


def conditions(rng, on, once, chance):
    def one():
        comparator = rng.choice(["<", "<=", "=", "!=", "!=", ">=", ">"])
        return [amount(rng, on, once), comparator, amount(rng, on, once)]

    return some_of(rng, chance, **{"if": [one() for _ in range(rng.choice([1, 1, 2]))]})


def action(rng, on, once):
    number = amount(rng, on, once)
    whom = {"for": rng.choice(["me", "team", "class", *IN_THE_ROOM, *["them"] * (on in WITH_THEM)])}
    whom = {"for": rng.choice(IN_THE_ROOM)} if once else rng.choice([{}, whom])
    kinds = [
        *({"add": number, "to": it} | whom for it in ("chips", "level", "places", "pot", *OWN)),
        {"add": number, "to": "chips", "color": rng.choice(COLORS)} | whom,
        {"set": number, "to": rng.choice(["level", "pot", *OWN])} | whom,
        {"announce": "Hear <b>ye</b>, 100%"},
    ]
    if on in WITH_THEM:
        kinds += [{"take": number, "of": it} for it in ("chips", "places", rng.choice(OWN))]
    if on == "start":
        kinds += [
            {"add": number, "to": "illusions"} | whom,
            {"set": number, "to": "max-bid"} | whom,
        ]
        if rng.random() < 0.1:
            return {"outcome": "refuse", "if": [[{"my": "chips"}, "<", {"their": "wins"}]]}
    if on == "score":
        kinds += [{"add": number, "to": "score"} | whom] * 8 + [{"outcome": "win"}]
    return rng.choice(kinds) | conditions(rng, on, once, 0.25)


def trigger(rng, on=None):
    on = on or rng.choice(MOMENTS)
    once = on in ("clock", "publish") and rng.random() < 0.3
    return {
        "block": "trigger",
        "name": f"Rule {rng.randrange(10**6)}",
        "on": on,
        "do": [action(rng, on, once) for _ in range(rng.randint(1, 3))],
        **({"once": True} if once else {"who": who(rng)}),
        **({"against": who(rng)} if on in WITH_THEM and rng.random() < 0.4 else {}),
        **({"every": rng.choice([20, 30, 60])} if on == "clock" else {}),
        **conditions(rng, on, once, 0.4),
        **durations(rng),
    }


def sentence(rng):
    per = rng.choice(["once", "level", "level-gap", *COLORS])
    effect = rng.choice(
        [
            {"effect": "bonus", "points": rng.randint(-2, 3), "per": per},
            {"effect": "reward", "chips": rng.randint(1, 2), "per": per},
            {"effect": "chip-value", "color": rng.choice(COLORS), "points": rng.randint(0, 3)},
            {"effect": "places", "places": 2},
        ]
    )
    hand = rng.choice(["rainbow", "one-color"])
    when = some_of(rng, 0.15, against=who(rng), standing="equal", hand=hand, after_tie=True)
    rule = {
        "block": "sentence",
        "name": f"Line {rng.randrange(10**6)}",
        "who": {"klass": rng.choice(CLASSES)} if effect["effect"] == "chip-value" else who(rng),
        "when": when | ({"standing": "lower"} if not when and rng.random() < 0.2 else {}),
        "effect": effect,
        **some_of(rng, 0.3 * (effect["effect"] != "places"), cap=2),
        **durations(rng),
    }
    # Only a timed rule may contradict Rage.
    return {"minutes": 4} | rule if effect.get("color") == "red" else rule


def ruleset(rng):
    """In any order, so a counter may come after a trigger that names it."""
    settings = {"box_size": rng.randint(2, 4)} | some_of(
        rng, 0.25, repeat_names=1, level_cap=2, pickpocket_wins=1, max_bid=3
    )
    rules = [
        *counters(rng),
        {"block": "teams", "size": 2},
        *({"block": "setting", "name": name, "value": it} for name, it in settings.items()),
        *(trigger(rng) for _ in range(rng.randint(3, 9))),
    ]
    sentences = [sentence(rng) for _ in range(rng.randint(0, 3))]
    # Two of one kind might contradict each other.
    rules += {it["effect"]["effect"]: it for it in sentences}.values()
    rng.shuffle(rules)
    return rules
