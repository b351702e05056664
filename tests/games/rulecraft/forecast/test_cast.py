"""Who is picked to pickpocket."""

from collections import Counter
from random import Random

import pytest

from hub.games.rulecraft.forecast.cast import Cast
from tests.games.rulecraft.forecast.rooms import fresh_game


@pytest.mark.parametrize("broke", [0, 25], ids=["found by asking", "found by looking through"])
def test_every_free_thief_is_as_likely_as_another(broke):
    game = fresh_game(3 * (broke + 5))
    thieves = [it for it in game.players.values() if it.klass == "thief"]
    busy, free = thieves[0], thieves[1 + broke :]
    for sheet in thieves[1 : 1 + broke]:
        sheet.chips_gained -= sheet.stash_balance
    cast, rng = Cast(game.players, game.ruleset), Random(1)
    party = (cast.characters[busy.id],)

    drawn = Counter(cast.free_thief(party, rng).id for _ in range(4000))

    assert drawn == pytest.approx({it.id: 1000 for it in free}, rel=0.1)
