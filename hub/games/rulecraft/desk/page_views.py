"""Players and debts as the desk and the console draw them."""

from dataclasses import replace

from hub.games.rulecraft.desk.views import debt_of, things
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.standings.views import Player, player
from hub.games.rulecraft.triggers.reports import charges
from hub.view import View
from hub.words import _, natural_order


class PlayerCard(Player):
    """It can be drawn as a name tag, so its ``name`` is the label."""

    color: str
    mates: list[str]


class Debt(View):
    """In words: what the desk is to ``give``, to ``take`` back, and to say once ``done``.

    If they are ``charged``, what it takes may be a rule's price, which it never gave.
    """

    person: NameTag
    chips: int
    stickers: int
    give: str
    take: str
    done: str
    charged: bool


def player_card(game: Game, player_id: int) -> PlayerCard:
    sheet = game.player(player_id)
    members = game.teams[sheet.team] if sheet.team else ()
    return PlayerCard(
        **vars(replace(player(game, player_id), name=sheet.label)),
        color=game.class_colors[sheet.klass],
        mates=[game.player(who).label for who in members if who != player_id],
    )


def roster(game: Game) -> list[PlayerCard]:
    """Everyone by name, with those who have left last."""
    cards = (player_card(game, it) for it in game.players)
    return sorted(cards, key=lambda it: (it.left, natural_order(it.name)))


def debt(game: Game, player_id: int) -> Debt | None:
    chips, stickers = debt_of(game.player(player_id))
    if not (chips or stickers):
        return None
    tag = person(game, game.character(player_id))
    give, take = things(chips, stickers), things(-chips, -stickers)
    charged = chips < 0 and charges(game)
    done = _done(tag.name, give, take, charged)
    return Debt(
        person=tag, chips=chips, stickers=stickers, give=give, take=take, done=done, charged=charged
    )


def _done(name: str, give: str, take: str, charged: bool) -> str:
    """Not in the template, which would escape a name that a script shows as plain text."""
    name = f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    if not take:
        return _("%(name)s: Handed over %(give)s.", name=name, give=give)
    if charged and give:
        values = {"name": name, "give": give, "take": take}
        return _("%(name)s: Handed over %(give)s. Collected %(take)s.", **values)
    if charged:
        return _("%(name)s: Collected %(take)s.", name=name, take=take)
    if not give:
        return _("%(name)s: Took back %(take)s.", name=name, take=take)
    return _("%(name)s: Handed over %(give)s. Took back %(take)s.", name=name, give=give, take=take)
