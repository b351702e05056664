"""The chips that moderators' corrections ask a player to give or take, whatever the duel."""

from hub.games.rulecraft.duels.correction_views import chip_words, concerns
from hub.games.rulecraft.game import Game
from hub.view import View

# Of play. A later duel does not end it, since one may finish a moment after the correction.
SHOWN_MS = 10 * 60_000


class Correction(View):
    duel: int
    captains: list[str]
    hand_back: list[str]


def lately_for(game: Game, viewer: int, clock_ms: int) -> list[Correction]:
    """Newest first. The duel whose result is on their phone tells of its own."""
    found = []
    for number, corrected_ms in reversed(game.corrected_ms.items()):
        if clock_ms - corrected_ms >= SHOWN_MS:
            break
        duel = game.duel(number)
        if viewer not in duel.parts or number == game.challenges.results.get(viewer):
            continue
        if concerns(game, duel, viewer):
            captains = [game.player(party[0].id).label for party in duel.outcome.sides.values()]
            found.append(
                Correction(duel=number, captains=captains, hand_back=chip_words(game, duel))
            )
    return found
