"""Players who are so far only a name and a class, as a roster makes them.

A spare badge at a tray checks such a person in a second time. Nothing else in the game refers to
the first entry, so it can go when the second takes its name.
"""

from collections.abc import Iterator

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.standings.timeline import ClassTaken, LoggedDuel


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
    mentioned = set(_mentioned(game))
    return [sheet for sheet in bare if sheet.id not in mentioned]


def _mentioned(game: Game) -> Iterator[int | None]:
    for entry in game.timeline:
        if isinstance(entry, LoggedDuel):
            for outcome in entry.versions:
                yield from outcome.duellists
                yield outcome.thief.id if outcome.thief else None
        elif not isinstance(entry, ClassTaken):
            yield entry.player
    for members in game.teams.values():
        yield from members
    for ruleset in game.rulesets:
        for sentence in ruleset.sentences:
            yield from (who.player for who in sentence.whos)
    yield from (past.merged_into for past in game.people.pasts.values())
