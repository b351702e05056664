"""The Flask application: the shell, the core's own features, and every installed game."""

from pathlib import Path

from flask import Flask

from hub import openapi
from hub.core.alerts import api as alerts_api
from hub.core.kit import api as kit_api
from hub.core.kit import pages as kit_pages
from hub.core.support import bundle
from hub.core.tables import api as tables_api
from hub.core.tables.setup import pages as setup_pages
from hub.web import assets, shell
from hub.web.api.routes import PREFIX, Api
from hub.web.context import Context
from hub.web.navigation import Link
from hub.words import N_

FOLDERS = [Path(__file__).parent / it for it in ("web", "core")]
ROUTES = [
    alerts_api.blueprint,
    bundle.blueprint,
    openapi.blueprint,  # TRANSITION: description.api, once every route declares itself.
    kit_api.blueprint,
    kit_pages.blueprint,
    setup_pages.blueprint,
    tables_api.blueprint,
]
MENU = [
    Link(N_("Kit"), "/kit", 110),
    Link(N_("Add a table"), "/add-table", 150),
    Link(N_("Sign in a phone"), "/invite", 160),
]


def create_app(context: Context, cookie_key: str) -> Flask:
    app, plugins = shell.new_app(context, cookie_key), context.room.games.all
    assets.serve_from(app, [*FOLDERS, *(it.folder for it in plugins)])
    for blueprint in (*ROUTES, *(routes for it in plugins for routes in it.routes)):
        # TRANSITION: until every module of the API has an Api.
        if blueprint.import_name.endswith("api") and not isinstance(blueprint, Api):
            prefix = PREFIX + (blueprint.url_prefix or "")
            app.register_blueprint(blueprint, url_prefix=prefix, name=f"{blueprint.name}_old")
            continue
        app.register_blueprint(blueprint)
    links = [*MENU, *(link for it in plugins for link in it.menu)]
    context.menu[:] = sorted(links, key=lambda it: it.place)
    return app
