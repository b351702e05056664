"""Folding a merge, or its undoing, into a game's sheets."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from hub.games.rulecraft.check_in.events import MergeEvent, PlayersMerged
from hub.games.rulecraft.check_in.references import References, mentioned
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.standings.timeline import ClassTaken, Presence, TimelineEntry

if TYPE_CHECKING:
    from hub.games.rulecraft.game import Game

# What a sheet counts that a recount of the timeline does not.
SUMMED = ("class_changes", "free_class_changes", "chips_handed", "stickers_handed")
# What a merge may set, and its undoing puts back unless it has been changed since.
CHOSEN = ("starting_chips", "plays_as_moderator")


@dataclass
class _PutAside:
    """The sheet that went, and the other's ``before`` and ``after``. Someone expected had none.

    ``entries`` are what the merge added to the timeline.
    """

    sheet: Sheet
    before: Sheet | None
    after: Sheet
    entries: list[TimelineEntry] = field(default_factory=list)


class Merged:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._references = References(game.people.who)
        self._aside: dict[int, _PutAside] = {}

    def apply(self, event: MergeEvent, clock_ms: int) -> set[int]:
        """Say whose sheets need a recount. Nothing refers to someone only expected."""
        people, who = self._game.people, event.player
        self._references.moved.add(who)
        into = event.into if isinstance(event, PlayersMerged) else people.who(who)
        self._game.self_service.call_off({who, into}, clock_ms)
        if isinstance(event, PlayersMerged):
            people.merge(who, into, event.by_name)
            if had_sheet := who in self._game.players:
                self._merge(event, clock_ms)
        else:
            people.unmerge(who)
            if had_sheet := who in self._aside:
                self._unmerge(self._aside.pop(who), self._game.players[into])
        # Their opponents' boxes hold their names.
        met = (it for duel in self._game.duels_of({who}) for it in duel.parts)
        return {who, into, *met} if had_sheet else set()

    def _merge(self, event: PlayersMerged, clock_ms: int) -> None:
        game = self._game
        gone, kept = game.players.pop(event.player), game.players.get(event.into)
        before = kept and replace(kept)
        if kept is None:
            kept = game.players[event.into] = replace(gone, person=game.people.here[event.into])
        else:
            for name in SUMMED:
                setattr(kept, name, getattr(kept, name) + getattr(gone, name))
            kept.team = kept.team or gone.team
            kept.plays_as_moderator |= gone.plays_as_moderator
            if event.takes_class:
                kept.klass, kept.starting_chips = gone.klass, gone.starting_chips
        # Their two pasts interleave, so these say how things stand at the end of both.
        entries: list[TimelineEntry] = [ClassTaken(clock_ms, kept.id, kept.klass)]
        if kept.left != gone.left:
            entries.append(Presence(clock_ms, kept.id, left=False))
        self._aside[gone.id] = _PutAside(gone, before, replace(kept), entries)
        game.timeline += entries
        self._references.repoint(game)

    def _unmerge(self, aside: _PutAside, kept: Sheet) -> None:
        game, gone = self._game, aside.sheet
        game.players[gone.id], gone.has_virtual_chips = gone, game.virtual_chips
        self._references.repoint(game)
        for name in SUMMED:
            setattr(kept, name, getattr(kept, name) - getattr(gone, name))
        team = kept.team
        for sheet in (kept, gone):
            sheet.team = team if team and sheet.id in game.teams[team] else None
        if aside.before:
            added = {id(it) for it in aside.entries}
            game.timeline[:] = [it for it in game.timeline if id(it) not in added]
            for name in CHOSEN:
                if getattr(kept, name) == getattr(aside.after, name):
                    setattr(kept, name, getattr(aside.before, name))
        elif kept.id not in mentioned(game):
            game.remove(kept.id)
            game.people.expect_again(kept.id)
        joined = dict.fromkeys(it.player for it in game.timeline if isinstance(it, ClassTaken))
        game.players = {who: game.players[who] for who in joined}
