"""A card table keeps messages, which become words only when they are shown."""

import json
from random import Random

from hub.core.log.codec import codec_for
from hub.games.wiki.rules.cards import CARDS, ROLES
from hub.games.wiki.table import said
from hub.messages import Message
from tests.support.bench import new_uid


def test_nothing_that_a_table_keeps_is_prose(hub, lobby):
    """Taps at random, from the first seat on. A refusal with no message would be ``REFUSED``."""
    chance, kept = Random(1), set()
    copies = [lobby.card(it) for it in [*CARDS, *CARDS, *["block"] * 8]]
    strays = [*map(lobby.card, ROLES), *hub.chips(red=1), new_uid(), lobby.referee]

    def tap(taps, times):
        for _ in range(times):
            lobby.tap(chance.choice(taps))
            job = hub.room.stations["t1"].job
            for message in filter(None, (job.refusal, job.undone)):
                assert isinstance(message, Message)
                assert all(isinstance(it, int | Message) for it in message.values.values())
                assert str(message).endswith(".")
                kept.add(message.code)

    tap([*range(8), *strays, "block"], 150)
    hub.post(f"wiki/games/{lobby.status['number']}/call-off")
    lobby.start()
    tap([*range(6)] * 5 + copies + strays, 400)
    assert len(kept) > 20
    assert said.REFUSED.code not in kept


def test_a_card_that_was_refused_or_undone_is_named_after_a_restart(hub, cards):
    cards.tap("checkuser", "rfa")
    hub.restart()
    assert cards.status["refusal"] == "Checkuser still needs its target; tap a badge, or undo."
    cards.undo()
    hub.restart()
    cards.node.tick()
    assert "Undone: Checkuser." in cards.screen


def test_the_prose_of_format_1_still_shows(hub, cards):
    codec = codec_for(hub.room.games)
    stored = json.loads(codec.encode_station(hub.room.stations["t1"]))
    for old, shown in [
        ({"undone": "a role card"}, "Undone: a role card."),
        ({"refusal": "Not that; tap another."}, "Not that; tap another."),
    ]:
        station = codec.decode_station(json.dumps(stored | {"job": stored["job"] | old}))
        hub.room.stations["t1"].job = station.job
        assert shown in cards.screen
