"""Who has really come to the game."""

from collections import Counter

from hub.games.rulecraft.game import Game


def duels_played(game: Game) -> Counter[int]:
    return Counter(it for duel in game.duels if duel.counts for it in duel.outcome.duellists)


def who_came(game: Game, duels: Counter[int]) -> set[int]:
    """A roster that gives a class makes a player of someone who may never have come."""
    people = game.people
    merged = (who for who, it in people.merges.items() if it.was_here)
    came = {*game.players, *merged} - game.entered_by_roster
    phones = (it.id for it in people.here.values() if it.has_phone or it.phone_resets)
    thieves = (it.outcome.thief.id for it in game.duels if it.counts and it.outcome.thief)
    seen = (*came, *game.bags_shown, *phones, *duels, *thieves)
    return {*map(people.who, seen)} & game.players.keys()


def yet_to_come(game: Game) -> dict[int, str]:
    """The names of those players, while the game lasts."""
    if not game.entered_by_roster or game.phase == "ended":
        return {}
    came = who_came(game, duels_played(game))
    return {it.id: it.name for it in game.players.values() if it.id not in came and not it.left}
