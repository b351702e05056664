"""A moderator's action names the version that its page showed, and is told what has changed."""

from hub.errors import require_unchanged
from hub.games.wiki import views
from hub.games.wiki.matches import Match, Matches
from hub.games.wiki.rules.settings import differences
from hub.web.api.bodies import Body
from hub.words import _, listed


class Seen(Body):
    version: int | None = None


def require_same_seats(match: Match, seen: Seen) -> None:
    """Moves do not count, or a game with bots would never stand still for long enough."""

    def what_changed() -> str:
        seats = views.game(match).seats
        names = [_("%(name)s (bot)", name=it.label) if it.bot else it.label for it in seats]
        return _(
            "The seats have changed meanwhile, and now hold %(names)s; look again, then choose.",
            names=listed(names) if names else _("nobody"),
        )

    require_unchanged(seen.version, match.seatings, what_changed)


def require_same_step(match: Match, seen: Seen) -> None:
    def what_changed() -> str:
        game = views.game(match)
        if game.waiting_on is None:
            return _("That game has stopped meanwhile; it waits for nobody.")
        return _(
            "The game has moved on, and waits for %(name)s; look again, then choose.",
            name=game.seats[game.waiting_on].label,
        )

    require_unchanged(seen.version, match.changes, what_changed)


def settings_version(wiki: Matches) -> int:
    return len(wiki.past_settings) - 1


def require_same_settings(wiki: Matches, seen: Seen) -> None:
    def what_changed() -> str:
        shown = dict(enumerate(wiki.past_settings)).get(seen.version or 0, wiki.settings)
        changed = differences(shown, wiki.settings) or [_("the settings")]
        return _(
            "Somebody has changed %(settings)s meanwhile; reload this page, then make your change.",
            settings=listed(changed),
        )

    require_unchanged(seen.version, settings_version(wiki), what_changed)
