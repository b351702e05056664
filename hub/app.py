"""The Flask application: the shell, the core's own features, and every installed game."""

from pathlib import Path

from flask import Flask

from hub.core.admission import pages as admission
from hub.core.alerts import api as alerts_api
from hub.core.kit import api as kit_api
from hub.core.kit import pages as kit_pages
from hub.core.languages import pages as language_pages
from hub.core.students import pages as student_pages
from hub.core.support import bundle
from hub.core.tables import api as tables_api
from hub.core.tables.setup import pages as setup_pages
from hub.web import assets, shell
from hub.web.api import description
from hub.web.context import Context
from hub.web.navigation import Link
from hub.words import N_

FOLDERS = [Path(__file__).parent / it for it in ("web", "core", "sim", "plugged")]
ROUTES = [
    admission.api,
    admission.blueprint,
    alerts_api.blueprint,
    bundle.blueprint,
    description.api,
    kit_api.blueprint,
    kit_pages.blueprint,
    language_pages.blueprint,
    setup_pages.blueprint,
    student_pages.blueprint,
    tables_api.blueprint,
]
MENU = [
    Link(N_("Kit"), "/kit", 150, needs="tables"),
    Link(N_("Add a table"), "/add-table", 155, needs="tables"),
    Link(N_("Sign in a phone"), "/invite", 160),
    Link(N_("Student moderators"), "/students", 165),
]


def create_app(context: Context, cookie_key: str) -> Flask:
    app, plugins = shell.new_app(context, cookie_key), context.room.games.all
    assets.serve_from(app, [*FOLDERS, *(it.folder for it in plugins)])
    for blueprint in (*ROUTES, *(routes for it in plugins for routes in it.routes)):
        app.register_blueprint(blueprint)
    links = [*MENU, *(link for it in plugins for link in it.menu)]
    if context.front.url:
        links.append(Link(N_("Join code"), "/join-code", 158))
    context.menu[:] = sorted(links, key=lambda it: it.place)
    return app
