"""World of Rulecraft, as one object for the core."""

from importlib import import_module
from pathlib import Path

from hub.core.plugins import Plugin
from hub.games.rulecraft import host
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.umpire import Umpire
from hub.games.rulecraft.play.bell import Bell
from hub.games.rulecraft.self_service.clerk import Clerk
from hub.games.rulecraft.slides.show import Slideshow
from hub.games.rulecraft.triggers.ticker import Ticker
from hub.games.rulecraft.virtual_table import pages as virtual_pages
from hub.web.navigation import Link
from hub.words import N_, pgettext

# Each of these modules has a ``blueprint``.
ROUTES = [
    "activity.pages",
    "announcements.api",
    "archive.api",
    "archive.pages",
    "balance.api",
    "balance.pages",
    "builder.pages",
    "check_in.api",
    "check_in.pages",
    "console.pages",
    "debrief.pages",
    "desk.api",
    "desk.pages",
    "duels.api",
    "duels.corrections_api",
    "duels.dispute_pages",
    "duels.entry_pages",
    "feedback.api",
    "feedback.pages",
    "forecast.api",
    "patching.api",
    "patching.pages",
    "phones.join_pages",
    "phones.moves",
    "phones.pages",
    "phones.shop",
    "phones.way_back",
    "play.api",
    "poll.pages",
    "printouts.pages",
    "projector.pages",
    "readiness.api",
    "readiness.pages",
    "roster.api",
    "roster.pages",
    "rulings.api",
    "rulings.pages",
    "self_service.moves",
    "self_service.pages",
    "slides.pages",
    "standings.api",
    "standings.pages",
    "stashes.pages",
    "table.api",
    "table.pages",
    "triggers.api",
    "ways.pages",
]
MENU = [
    Link(
        N_("Ready"),
        "/ready",
        100,
        icon="check",
        short=lambda: pgettext("tab, 7 letters at most", "Ready"),
    ),
    Link(N_("How this room plays"), "/room", 110),
    Link(
        N_("People"),
        "/people",
        120,
        icon="person",
        short=lambda: pgettext("tab, 7 letters at most", "People"),
    ),
    Link(N_("Roster"), "/roster", 130),
    Link(N_("Printouts"), "/print", 140),
    Link(N_("Console"), "/console", 200, icon="crown"),
    Link(N_("Duels"), "/duels", 201, icon="fighter", below="/duels/"),
    Link(
        N_("Complaints"),
        "/complaints",
        202,
        icon="speech",
        short=lambda: pgettext("tab, 7 letters at most", "Complaints"),
    ),
    Link(N_("Patches"), "/patches", 203, icon="scroll", below="/drafts/"),
    Link(N_("Balance"), "/balance", 204),
    Link(N_("Desk"), "/desk", 205),
    Link(N_("Enter a duel"), "/enter-duel", 206),
    Link(N_("Rulings"), "/rulings", 207, needs="phones"),
    Link(N_("Standings"), "/", 210),
    Link(N_("Projector"), "/projector", 220),
    Link(N_("Table screens"), "/table", 230, needs="tables"),
    Link(N_("Rules"), "/rules", 240),
    Link(N_("Log"), "/log", 250),
    Link(
        N_("Debrief"),
        "/debrief",
        300,
        icon="bars",
        short=lambda: pgettext("tab, 7 letters at most", "Debrief"),
    ),
    Link(N_("Games"), "/games", 310),
]
STUDENT_MENU = [
    Link(N_("Complaints"), "/complaints", icon="speech"),
    Link(N_("Patches"), "/patches", icon="scroll", below="/drafts/"),
    Link(N_("Rulings"), "/rulings", icon="flag"),
    Link(N_("Duels"), "/duels", icon="fighter", below="/duels/"),
    Link(N_("My game"), "/play", icon="star"),
    Link(N_("Standings"), "/"),
    Link(N_("Rules"), "/rules"),
]

plugin = Plugin(
    name="rulecraft",
    folder=Path(__file__).parent,
    events=GameEvent,
    state=Game,
    timers=[Ticker, Bell, Umpire, Clerk, Slideshow],
    routes=[import_module(f".{it}", __package__).blueprint for it in ROUTES],
    menu=MENU,
    student_menu=STUDENT_MENU,
    host=host.Rulecraft(),
    virtual_routes=[virtual_pages.blueprint],
    prefixed=False,
    summary=host.summary,
    report=host.report,
)
