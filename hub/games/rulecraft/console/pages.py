"""/console, the moderators' page during play."""

from flask import render_template

from hub.core.alerts.views import alerts
from hub.core.tables.versions import OURS
from hub.games.rulecraft.announcements.views import announcements
from hub.games.rulecraft.console.to_answer import to_answer
from hub.games.rulecraft.desk import commands
from hub.games.rulecraft.desk.api import HandOverBody
from hub.games.rulecraft.desk.page_views import Debt, debt, roster
from hub.games.rulecraft.desk.views import owed
from hub.games.rulecraft.duels.page_views import duel
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.editor_views import handed_in
from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.rules.chips import NO_CHIPS
from hub.games.rulecraft.rules.trigger_checks import MAX_ANNOUNCEMENT
from hub.games.rulecraft.slides.show import Slideshow
from hub.games.rulecraft.table.page_views import TableCard, tables
from hub.web.api.routes import Pages
from hub.web.context import changing, hub, looking
from hub.web.live import draw_parts
from hub.words import natural_order

PARTS = ("controls", "attention", "owed", "latest", "versions")
PARTS_TO_ANSWER = ("grievances", "mending")
LATEST = 4
REDRAW_S = 0.2

blueprint = Pages("console", __name__, url_prefix="/console")


@blueprint.get("")
def page() -> str:
    return render_template("console/page.html", parts=_parts(), longest=MAX_ANNOUNCEMENT)


@blueprint.post("/owed/<int:player_id>/undo")
def undo_hand_over(player_id: int, body: HandOverBody) -> None:
    with changing() as room:
        room.record(commands.undo_hand_over(room[Game], player_id, body.chips, body.stickers))


@blueprint.live("console", interval_s=REDRAW_S)
def _parts() -> dict[str, str]:
    with looking() as room:
        game, cards = room[Game], tables(room, hub().floor)
        if not room.kit.uses("tables"):  # Last term's are offline, and need nobody.
            cards = [it for it in cards if it.online]
        data = {
            "game": game_status(room),
            "classes": [*game.ruleset.classes.values()],
            "jobs": game.ruleset.desk,
            "players": roster(game),
            "tables": cards,
            "our_versions": OURS,
            "ailing": [it.name for it in cards if not _is_well(it)],
            "strangers": _strangers(cards),
            "disk_trouble": hub().floor.disk.trouble,
            "alerts": alerts(room),
            "handed_in": handed_in(game),
            "held": [duel(game, it) for it in game.disputed if it.is_waiting],
            "flagged": sum(it.needs_review for it in game.disputed),
            "announced": announcements(game, room.clock.ms),
            "showing": room[Slideshow].showing(),
            "chips_in_play": sum(game.stashes.chips.values(), NO_CHIPS),
            "owed": _queue(game),
            "to_answer": to_answer(room),
            "latest": [duel(game, it) for it in reversed(game.duels[-LATEST:])],
        }
    return (
        draw_parts("console", PARTS + PARTS_TO_ANSWER, **data)
        | draw_parts("standings", ("clock", "tables"), moderator=True, **data)
        | draw_parts("announcements", ("still-up",), **data)
        | draw_parts("check_in", ("class-choices",), **data)
        | draw_parts("slides", ("remote",), **data)
        | draw_parts("desk", ("roster",), desk_path="/desk", **data)
    )


def _is_well(table: TableCard) -> bool:
    return table.online and all(it == "ok" for it in table.readers.values())


def _strangers(cards: list[TableCard]) -> dict[str, list[str]]:
    """Each unknown tag, with the tables that have read it."""
    uids = (uid for table in cards for uid in table.unknown_tags)
    return {uid: [it.name for it in cards if uid in it.unknown_tags] for uid in uids}


def _queue(game: Game) -> list[Debt]:
    """By name, since that is what a player at the desk says."""
    debts = filter(None, (debt(game, it.player) for it in owed(game)))
    return sorted(debts, key=lambda it: natural_order(it.person.name))
