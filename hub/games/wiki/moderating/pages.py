"""/wiki, where a moderator runs the card games. It shows no more than the shared screens do."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from flask import jsonify, render_template
from flask.typing import ResponseReturnValue
from pydantic import ConfigDict

from hub.core.people.identity import Identity
from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.jobs import Loan
from hub.core.tables.labels import table_label
from hub.errors import NotNow
from hub.games.wiki import commands, longer_timers, views
from hub.games.wiki.changes import SettingsBody, change_settings
from hub.games.wiki.deck.words import counted
from hub.games.wiki.matches import Match, Matches
from hub.games.wiki.moderating import versions
from hub.games.wiki.moderating.versions import Seen
from hub.games.wiki.phones import seating, seats
from hub.games.wiki.rules import decks, settings, words
from hub.games.wiki.table import views as card_tables
from hub.games.wiki.table.job import CardTable
from hub.web.api.bodies import NameBody
from hub.web.api.routes import Pages
from hub.web.context import changing, hub, looking
from hub.web.live import draw_parts
from hub.words import _

PARTS = ("open_games", "table_panel", "finished_games")

blueprint = Pages("moderator", __name__)


class HandOverBody(Seen):
    bot: bool


class NewBadgeBody(Seen):
    wanted: bool


class SettingsForm(SettingsBody, Seen):
    """A radio button sends its truth as text."""

    model_config = ConfigDict(strict=False, extra="forbid")


class TimersForm(Seen):
    """A menu sends its number as text."""

    model_config = ConfigDict(strict=False, extra="forbid")

    factor: float


class ModeratedGame(views.CardGame):
    """``people`` is whether each seat is a person's, even while a bot plays it."""

    step: int
    seatings: int
    people: list[bool]
    badge_for: int | None


def _moderated(room: Room, match: Match) -> ModeratedGame:
    job = card_tables.card_table(room, match.table)
    return ModeratedGame(
        **vars(views.game(match)),
        step=match.changes,
        seatings=match.seatings,
        people=[bool(it.key) for it in match.sitters],
        badge_for=job.badge_for if job else None,
    )


@blueprint.live("wiki", interval_s=0.3)
def _parts() -> dict[str, str]:
    with looking() as room:
        games = [_moderated(room, match) for match in room[Matches].all.values()]
        tables = card_tables.panel(room, hub().floor)
    return draw_parts(
        "wiki", PARTS, games=games, tables=tables, verdicts=words.WINNERS, longest=commands.MAX_NAME
    )


@blueprint.get("", strict_slashes=False)
def page() -> ResponseReturnValue:
    with looking() as room:
        chosen = room[Matches].settings
    # Whoever has made a deck of their own has seen the offer.
    offer = not chosen.fair_deck and chosen.deck == decks.standard_deck()
    return render_template("wiki/moderator.html", parts=_parts(), offer=offer)


@blueprint.get("/settings")
def settings_page() -> ResponseReturnValue:
    with looking() as room:
        chosen = views.settings(room[Matches].settings)
        version = versions.settings_version(room[Matches])
    standard = views.settings(settings.Settings())
    return render_template(
        "wiki/settings.html",
        chosen=chosen,
        standard=vars(standard),
        version=version,
        limits=settings,
        fair={size: decks.fair_deck(size) for size in decks.SIZES},
        extra=counted(decks.beyond(settings.Settings(fair_deck=True).box, standard.deck)),
    )


@blueprint.post("/settings")
def save_settings(body: SettingsForm) -> ResponseReturnValue:
    with changing() as room:
        versions.require_same_settings(room[Matches], body)
        return jsonify(change_settings(room, body))


@blueprint.post("/<int:number>/moderate/add-bot")
def add_bot(number: int) -> None:
    with changing() as room:
        seating.add_bot(room, seats.on_phones(room, number))


@blueprint.post("/<int:number>/moderate/add-person")
def add_person(number: int, body: NameBody) -> None:
    """No phone has this key, so the seat waits for its code to be scanned."""
    with changing() as room:
        room.record(
            commands.sit(seats.on_phones(room, number), body.name, Identity(secrets.token_hex(16)))
        )


@blueprint.post("/<int:number>/moderate/start")
def start(number: int, body: Seen) -> None:
    with changing() as room:
        match = seats.on_phones(room, number)
        versions.require_same_seats(match, body)
        seating.deal(room, match)


@blueprint.post("/<int:number>/moderate/skip")
def skip(number: int, body: Seen) -> None:
    """Ends the turn of whoever the game waits for, or passes for them."""
    with changing() as room:
        match = room[Matches].numbered(number)
        versions.require_same_step(match, body)
        if match.table is None:
            room.record(commands.skip(match))
            return
        with _at_table(room, match) as (job, loan):
            job.skip(loan, match)


@blueprint.post("/<int:number>/moderate/<int:seat>/remove")
def remove(number: int, seat: int, body: Seen) -> None:
    with changing() as room:
        match = seats.on_phones(room, number)
        versions.require_same_seats(match, body)
        room.record(commands.unseat(match, seat))


@blueprint.post("/<int:number>/moderate/<int:seat>/hand-over")
def hand_over(number: int, seat: int, body: HandOverBody) -> None:
    with changing() as room:
        match = seats.on_phones(room, number)
        versions.require_same_seats(match, body)
        room.record(commands.hand_over(match, seat, bot=body.bot))


@blueprint.post("/<int:number>/moderate/<int:seat>/new-badge")
def new_badge(number: int, seat: int, body: NewBadgeBody) -> None:
    """The next badge that is tapped there, and has no seat, takes this one."""
    with changing() as room:
        match = room[Matches].numbered(number)
        versions.require_same_seats(match, body)
        commands.person_in(match, seat)
        with _at_table(room, match) as (job, _loan):
            job.badge_for = seat if body.wanted else None


@contextmanager
def _at_table(room: Room, match: Match) -> Iterator[tuple[CardTable, Loan]]:
    """Changes the job of a table that is playing this match."""
    name, floor = match.table or "", hub().floor
    job = card_tables.card_table(room, name)
    if not (job and match.state) or match.is_over:
        raise NotNow("not_in_play_at_table", _("That game is not in play at a table; look again."))
    if not floor.links[name].online:  # The taps that it has kept would then mean something else.
        raise NotNow(
            "table_offline",
            _(
                "Table %(name)s is offline, and may hold taps; wait until it is back.",
                name=table_label(name),
            ),
        )
    yield job, loans.loan_of(room, name)
    room.save_station(name)
    room.version += 1
    room.after_commit(floor.relight)


@blueprint.get("/<int:number>/moderate/<int:seat>/code")
def code_page(number: int, seat: int) -> ResponseReturnValue:
    with looking() as room:
        match = seats.on_phones(room, number)
        commands.person_in(match, seat)
        name, code = views.labels(match)[seat], seats.seat_code(match, seat)
    return render_template("wiki/seat_code.html", name=name, path=f"/wiki/{number}/claim/{code}")


@blueprint.get("/<int:number>/moderate/<int:seat>/timers")
def timers_page(number: int, seat: int) -> ResponseReturnValue:
    """A page of its own, so that the list of games labels nobody."""
    with looking() as room:
        match = room[Matches].numbered(number)
        factor = longer_timers.factor_of(room.facts, commands.person_in(match, seat))
        name, version = views.labels(match)[seat], match.seatings
    return render_template("wiki/seat_timers.html", name=name, factor=factor, version=version)


@blueprint.post("/<int:number>/moderate/<int:seat>/timers")
def stretch_timers(number: int, seat: int, body: TimersForm) -> None:
    with changing() as room:
        match = room[Matches].numbered(number)
        versions.require_same_seats(match, body)
        for event in longer_timers.stretch(room.facts, match, seat, body.factor):
            room.record(event)
