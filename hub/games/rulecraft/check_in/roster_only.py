"""Players who are so far only a name and a class, as a roster makes them.

A spare badge at a tray checks such a person in a second time. Nothing else in the game refers to
the first entry, so it is safe to merge when the second takes its name.
"""

from hub.games.rulecraft.check_in.references import mentioned
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.sheet import Sheet


def roster_only(game: Game) -> list[Sheet]:
    """Nobody, after the bell: the class shares are settled then."""
    bare = [
        sheet
        for sheet in game.players.values()
        if sheet.contends
        and not (
            game.people.pasts[sheet.id].badges
            or sheet.person.has_phone
            or sheet.person.phone_resets
        )
        and not (sheet.is_boss or sheet.class_changes)
    ]
    if not bare or game.phase == "ended":
        return []
    known = set(mentioned(game))
    return [sheet for sheet in bare if sheet.id not in known]
