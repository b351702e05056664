"""Two hubs whose card games differ only in what a viewer may not know look the same to them."""

import re
import shutil
from copy import copy, deepcopy
from dataclasses import replace
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from hub.games.wiki import commands
from hub.games.wiki.rules.cards import CARDS
from hub.games.wiki.rules.legal import legal_moves
from tests.support.bench import PASSWORD, Bench
from tests.support.card_phones import CardPhone, match

PLAYERS, MOVES = 6, 60
# What to put in a route's blanks; any other gets 1, which is also the card game's number.
BLANKS = {"sheet": "players"}


def disguised(event, seat, chance):
    """The same step, with every secret that is kept from ``seat`` changed."""

    def others(cards):
        return [chance.choice([it for it in CARDS if it != card]) for card in cards]

    state = deepcopy(event.state)
    state.seed, state.deck = "another seed", others(state.deck)
    rivals = [state.seats[it] for it in state.still_in() if it != seat]
    for rival in rivals:
        rival.hand = others(rival.hand)
        if rival.role != "founder":
            rival.role = chance.choice(sorted({"admin", "vandal", "rogue"} - {rival.role}))

    def saw(fact):
        if fact.kind in ("drew", "peeked"):
            return seat == fact.seat
        from_a_hand = fact.kind == "stole" and fact.seen_by
        return not from_a_hand or seat in (fact.seat, fact.target)

    facts = [it if saw(it) else replace(it, cards=tuple(others(it.cards))) for it in event.facts]
    return replace(event, state=state, facts=tuple(facts))


class Viewer:
    """One browser, with the same cookies at either hub."""

    def __init__(self, phone, hub, moderator):
        self.phone, self.hub = copy(phone), hub
        self.phone.hub = hub
        self.headers = {"Authorization": f"Bearer {PASSWORD}"} if moderator else {}

    def get(self, path):
        reply = self.phone._open(path, headers=self.headers)
        if reply.mimetype == "application/zip":
            with ZipFile(BytesIO(reply.data)) as bundle:
                # That one describes the disk, whose free space changes from moment to moment.
                return {it: bundle.read(it) for it in bundle.namelist() if it != "storage.json"}
        # A form's token holds the time of day.
        return reply.status_code, re.sub(rb'(csrf.token" \w+=")[^"]+', rb"\1", reply.data)

    def stream(self, name):
        app, (kind, _, rest) = self.hub.app, name.partition("/")
        context = app.extensions["hub"]
        with app.test_request_context(headers=self.phone._cookie):
            view = context.view_makers[kind](rest) if rest else context.live_views[name]
        with app.test_request_context():
            return view.render() if view.public or self.headers else None

    def of_the_game(self):
        pages = ("/wiki", "/wiki/1", "/wiki/1/screen", "/api/v1/wiki/games")
        streams = ("wiki", "wiki-phone/1", "wiki-screen/1")
        return {it: self.get(it) for it in pages} | {it: self.stream(it) for it in streams}

    def errors(self, chance):
        step, legal = match(self.hub).changes, self.phone.moves
        tries = [
            {"kind": kind, "card": card, "target": target, "in_play": None, "step": step}
            for kind, card, target in (
                ("pass", None, None),
                ("discard", chance.choice([*CARDS]), None),
                *(("play", it, chance.randrange(PLAYERS)) for it in chance.sample([*CARDS], 5)),
            )
        ]
        return [self.phone.refusal("move", **it) for it in tries if it not in legal]

    def of_the_whole_hub(self):
        """Every address that can be read, so that a new page or export is checked too."""
        app = self.hub.app
        paths = [
            re.sub(r"<(?:[^>]*:)?(\w+)>", lambda it: BLANKS.get(it[1], "1"), rule.rule)
            for rule in app.url_map.iter_rules()
            if "GET" in rule.methods
        ]
        assert {"/log", "/api/v1/games/1/export.json"} <= set(paths)
        streams = app.extensions["hub"].live_views
        return {it: self.get(it) for it in paths} | {it: self.stream(it) for it in streams}


@pytest.mark.parametrize("who", ["seat", "stranger", "moderator"])
def test_a_viewer_cannot_tell_two_games_apart(hub, tmp_path, who):
    hub.post("wiki/games")
    phones = [CardPhone(hub, name=f"Player {it}") for it in range(PLAYERS)]
    seat, phone = (0, phones[0]) if who == "seat" else (None, CardPhone(hub))
    hub.log.close()
    twin = Bench(shutil.copy(hub.path, tmp_path / "twin.db"))
    hub.restart()
    here, there = (Viewer(phone, it, who == "moderator") for it in (hub, twin))

    chance, event = Random(who), commands.deal(match(hub), f"a seed for the {who}")
    for number in range(MOVES):
        for bench, its in ((hub, event), (twin, disguised(event, seat, chance))):
            with bench.room.changing("phone"):
                bench.room.record(its)
        assert here.of_the_game() == there.of_the_game()
        assert here.errors(Random(number)) == there.errors(Random(number))
        state = match(hub).state
        move = chance.choice(legal_moves(state, state.waiting_on))
        event = commands.move(match(hub), state.waiting_on, move)
        if event.state.winner:
            break
    assert here.of_the_whole_hub() == there.of_the_whole_hub()

    # The disguise is real: somebody who may know does see it.
    insider = phones[next(it for it in state.still_in() if it != seat)]
    assert Viewer(insider, hub, False).of_the_game() != Viewer(insider, twin, False).of_the_game()
    twin.log.close()
