"""The live parts of /play. Every phone has a stream of its own, so each must cost little."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from flask import current_app, render_template

from hub.core.room import Room
from hub.games.rulecraft.announcements.views import announcements
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import views as rule_views
from hub.games.rulecraft.phones import corrections, duel_views, lobby, views
from hub.games.rulecraft.phones.entering import matchup_of
from hub.games.rulecraft.phones.umpire import Umpire
from hub.games.rulecraft.play import views as play_views
from hub.games.rulecraft.rules.blocks import Who
from hub.games.rulecraft.scene import Scene
from hub.games.rulecraft.self_service import views as self_service
from hub.games.rulecraft.triggers.news_views import lately
from hub.games.rulecraft.triggers.purse_views import Purses
from hub.games.rulecraft.triggers.shop_views import Shop
from hub.view import View
from hub.web.context import hub, looking
from hub.web.live import draw_parts
from hub.words import Language, language


@dataclass(frozen=True)
class Common:
    """What is the same for every phone, worked out once for each version and language.

    There is no ``shop`` and no ``purses`` while no rule has memory.
    """

    version: int
    scene: Scene
    powers: list[tuple[Who, str]]
    here: int
    room_views: dict[str, object]
    announced: object
    shop: Shop | None
    purses: Purses | None

    @cached_property
    def parts(self) -> dict[str, str]:
        """Ask outside the room's lock."""
        parts = draw_parts("phones", ("clock", "notice", "tables", "rules"), **self.room_views)
        names = ("announced", "announced-by-rules")
        return parts | draw_parts("announcements", names, announced=self.announced)


def _common(room: Room) -> Common:
    by_language: dict[Language, Common] = current_app.extensions.setdefault("phones' common", {})
    kept = by_language.get(language())
    if kept and kept.version == room.version and kept.scene.game is room[Game]:
        return kept
    game, floor = room[Game], hub().floor
    ruleset = game.ruleset.at(room.clock.ms)
    kept = by_language[language()] = Common(
        room.version,
        Scene.of(room, floor),
        views.powers(game, room.clock.ms),
        sum(not sheet.left for sheet in game.players.values()),
        {
            "game": play_views.game_status(room),
            "rules": rule_views.in_force(room),
            "tables": views.tables(room, floor),
        },
        announcements(game, room.clock.ms),
        Shop(room) if ruleset.has_memory else None,
        Purses(ruleset) if ruleset.has_memory else None,
    )
    return kept


class Screen:
    """One player's parts, each drawn again only when its data has changed."""

    def __init__(self, room: Room, player: int) -> None:
        self._player = player
        self._link = self._link_in(room)
        self._drawn: dict[tuple[Language, str], tuple[Mapping[str, object], str]] = {}

    def render(self) -> dict[str, str]:
        with looking() as room:
            # A stream outlives the request that checked its cookie.
            if self._link_in(room) != self._link:
                return {"unlinked": "yes"}
            common = _common(room)
            own = self._own(room, common)
            services = self_service.parts(room, common.scene, self._player)
        return common.parts | self._draw("phones", own) | self._draw("self_service", services)

    def _link_in(self, room: Room) -> tuple[str, int, list[int]] | None:
        sheet = room[Game].players.get(self._player)
        merged = [it.person.id for it in room.people.merged_into(self._player)]
        return (room.kit.game_id, sheet.person.phone_resets, merged) if sheet else None

    def _own(self, room: Room, common: Common) -> dict[str, Mapping[str, object]]:
        game, player = room[Game], self._player
        sheet = views.character_sheet(game, game.player(player), common.powers, common.here)
        duel, result = game.challenges.engaged.get(player), game.challenges.results.get(player)
        arena: dict[str, View]
        if duel:
            arena = {"duel": duel_views.duel_for(game, duel, player)}
        else:
            arena = {"lobby": lobby.lobby(common.scene, player)}
        return {
            "hero": vars(sheet),
            "sheet": vars(sheet),
            "naming": {"unnamed": game.player(player).person.unnamed},
            "arena": arena,
            "countdown": {"seconds": duel and room[Umpire].seconds_left(duel)},
            "result": {"result": result and duel_views.result_for(game, result, player)},
            "corrections": {
                "corrections": corrections.lately_for(game, player, common.scene.clock_ms)
            },
            "lately": {"happenings": lately(game, player, common.scene.clock_ms)},
            **self._remembered(game, common),
        }

    def _remembered(self, game: Game, common: Common) -> dict[str, Mapping[str, object]]:
        if not common.shop or not common.purses:
            return {"purse": {"own": None}, "shop": {"offers": []}}
        me, duel = game.character(self._player), game.challenges.engaged.get(self._player)
        # In a duel, as its own rules read them: without what its tied rounds have used up.
        pad = matchup_of(duel, game).pad if duel and duel.course else None
        return {
            "purse": {"own": common.purses.of(pad or common.shop.pad, me)},
            "shop": {"offers": common.shop.offers(me)},
        }

    def _draw(self, folder: str, parts: Mapping[str, Mapping[str, object]]) -> dict[str, str]:
        return {name: self._draw_part(folder, name, data) for name, data in parts.items()}

    def _draw_part(self, folder: str, name: str, data: Mapping[str, object]) -> str:
        key = language(), name
        drawn = self._drawn.get(key)
        if drawn is None or drawn[0] != data:
            drawn = self._drawn[key] = (
                data,
                render_template(f"{folder}/{name}.html", **data).strip(),
            )
        return drawn[1]
