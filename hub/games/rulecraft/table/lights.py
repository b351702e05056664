"""A table's state as lights. This is all that leaves the hub about a duel under way.

Nothing here reads a bid before the reveal, so neither lights nor pages can give one away.
"""

from functools import lru_cache

from hub.core.kit.colors import CHIP_PIXELS
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.table.state import Duel, Result, TableState
from hub.games.rulecraft.table.table import matchup_of
from table_node.messages import TrayLight

# Colour and motion of each cue. No two share both, so each can be told on a single LED.
CUES = {
    "idle": ("#003838", "solid"),
    "check_in": ("#00c0c0", "pulse"),
    "tie": ("#ffd000", "pulse"),
    "win": ("#00ff40", "chase"),
    "level_up": ("#ffb000", "chase"),
    "lose": ("#501000", "solid"),
    "pickpocket": ("#0060ff", "blink"),
    "patch": ("#ff00c0", "pulse"),
    "paused": ("#808080", "pulse"),
    "refused": ("#ff0000", "blink"),
    "fault": ("#ff7000", "blink"),
    "joined": ("#00ff40", "blink"),
    "void": ("#ffffff", "blink"),
    "ended": ("#6020c0", "pulse"),
}
AHEAD, BEHIND, EVEN = "#00e0ff", "#b040ff", "#c0ff80"
LOOT_PIXEL, NAME_PIXEL, BLANK_PIXEL = "#ffb000", "#00ff40", "#101010"
MAX_PIXELS = 64
# The same few come at every tap and tick, and finding one is quicker than making it.
_plain = lru_cache(maxsize=256)(TrayLight)


def tray_lights(state: TableState, game: Game) -> dict[str, TrayLight]:
    return {side: _light(state, game, side) for side in SIDES}


def _light(state: TableState, game: Game, side: Side) -> TrayLight:
    tray = state.trays[side]
    if tray.flash == "welcome" and tray.welcomed in game.players:
        color = game.class_colors[game.player(tray.welcomed).klass]
        return _plain(cue="welcome", color=color, motion="chase")
    if game.in_play and game.progress.paused and not tray.newcomer and state.stage != "result":
        return _cue("refused" if tray.flash == "refused" else "paused")
    if state.duel:
        light = _during_duel(state, state.duel, game, side)
    elif tray.newcomer:
        light = _cue("check_in", _chips(tray.newcomer.chips))
    elif state.stage == "result" and state.result:
        light = _result(state, state.result, game, side)
    elif game.phase == "ended":
        return _cue("ended")
    elif game.phase == "frozen":
        return _cue("refused" if tray.flash == "refused" else "patch")  # Check-in goes on.
    elif tray.player:
        color = game.class_colors[game.player(tray.player).klass]
        light = _plain(cue="seated", color=color)
    else:
        light = _cue("idle")
    return _cue(tray.flash, light.pixels) if tray.flash in CUES else light


def _during_duel(state: TableState, duel: Duel, game: Game, side: Side) -> TrayLight:
    if state.stage == "bidding":
        color = game.class_colors[duel.sides[side][0].klass]
        return _plain(cue="bidding", color=color, motion="pulse")
    if state.stage == "tie":
        light = _cue("tie", _chips(duel.ties[-1][side].hand))
        return (
            light.model_copy(update={"motion": "blink"}) if state.trays[side].conceding else light
        )
    matchup = matchup_of(duel, game)
    plays = state.plays
    leader = matchup.score(plays, bool(duel.ties)).winner
    color = EVEN if leader is None else AHEAD if leader == side else BEHIND
    cue, motion = ("illusion", "chase") if matchup.illusion_allowance(side) else ("shown", "solid")
    return TrayLight(cue=cue, color=color, motion=motion, pixels=_chips(plays[side].hand))


def _result(state: TableState, result: Result, game: Game, side: Side) -> TrayLight:
    outcome = result.outcome
    sheet = game.player(outcome.sides[side][0].id)
    level_ups = game.duel(result.duel).level_ups if result.duel else {}
    levelled = any(member.id in level_ups for member in outcome.sides[side])
    cue = "lose" if outcome.winner != side else "level_up" if levelled else "win"
    loot, progress = outcome.share(side), len(sheet.box)
    box = max(game.ruleset.settings.box_size, progress + 1)  # A box may have shrunk under it.

    # A ring shows the chips as read, then the share of the loot, then the box.
    elapsed, times = state.now - state.result_at, game.timings
    if elapsed < ms(times.result_hold):
        pixels = _chips(outcome.rounds[-1].plays[side].hand)
    elif elapsed < ms((times.result_hold + times.result) / 2):
        pixels = [LOOT_PIXEL] * loot
    else:
        filled = box if sheet.id in level_ups else progress
        pixels = [NAME_PIXEL] * filled + [BLANK_PIXEL] * (box - filled)
    return _cue(cue, pixels).model_copy(update={"loot": loot, "progress": progress, "box": box})


def _cue(cue: str, pixels: list[str] | None = None) -> TrayLight:
    color, motion = CUES[cue]
    if not pixels:
        return _plain(cue=cue, color=color, motion=motion)
    return TrayLight(cue=cue, color=color, motion=motion, pixels=pixels[:MAX_PIXELS])


def _chips(hand: Hand) -> list[str]:
    return [CHIP_PIXELS[color] for color in hand.colors()][:MAX_PIXELS]
