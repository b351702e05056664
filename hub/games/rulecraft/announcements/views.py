"""The announcements that are up, whoever made them.

They last by the game clock, so one that is made while it stands stays until play goes on.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Announcement
from hub.games.rulecraft.triggers import reports
from hub.view import View

ANNOUNCED_FOR_MS = 40_000
ANNOUNCED_AT_ONCE = 5


class ShownAnnouncement(View):
    """One announcement, with all for whom it was made at once. The room's own has no names.

    A moderator's has a ``number``.
    """

    text: str
    names: list[str]
    others: int
    number: int | None = None


def announcements(game: Game, clock_ms: int) -> list[ShownAnnouncement]:
    """The moderators' come first, and no flood of triggers' pushes them out."""
    since = clock_ms - ANNOUNCED_FOR_MS
    triggered = _of_triggers(game, since) if game.phase == "running" else []
    return [*_of_moderators(game, since), *triggered]


def _of_triggers(game: Game, since: int) -> list[ShownAnnouncement]:
    """The latest, oldest first, so that a new one moves none that is being read."""
    duels = takewhile(lambda it: it.clock_ms > since, reversed(game.duels))
    outside = takewhile(lambda it: it[0] > since, reversed(game.triggers.history))
    made = [(it.clock_ms, it.outcome.caused.announcements) for it in duels if it.counts]
    made += [(at, it.caused.announcements) for at, it in outside]
    latest = sorted((it for it in reversed(made) if it[1]), key=lambda it: it[0])
    announced = [shown for _, its in latest[-ANNOUNCED_AT_ONCE:] for shown in as_shown(game, its)]
    return announced[-ANNOUNCED_AT_ONCE:]


def announced_by_the_patch(game: Game) -> list[ShownAnnouncement]:
    """These stay for the whole freeze, which may outlast them."""
    since = game.published_ms[game.news_from]
    fresh = [*takewhile(lambda it: it[0] >= since, reversed(game.triggers.history))]
    published = (it for _, it in reversed(fresh) if it.moment == "publish")
    return [shown for it in published for shown in as_shown(game, it.caused.announcements)]


def as_shown(game: Game, made: tuple[Announcement, ...]) -> Iterator[ShownAnnouncement]:
    players: dict[str, list[int | None]] = defaultdict(list)
    for it in made:
        players[it.text].append(it.player)
    for text, ids in players.items():
        everyone = [it for it in dict.fromkeys(ids) if it]
        named = everyone if len(everyone) <= reports.MOST_NAMED else everyone[:1]
        names = [reports.name_of(game, it) for it in named]
        yield ShownAnnouncement(text=text, names=names, others=len(everyone) - len(named))


def _of_moderators(game: Game, since: int) -> list[ShownAnnouncement]:
    board = game.noticeboard
    numbered = enumerate(board.made[board.taken_down :], board.taken_down + 1)
    up = {text: number for number, (at, text) in numbered if at > since}
    newest_first = sorted(up, key=lambda text: -up[text])[:ANNOUNCED_AT_ONCE]
    return [
        ShownAnnouncement(text=text, names=[], others=0, number=up[text]) for text in newest_first
    ]
