"""/language: anyone chooses their own there, and the teacher the room's."""

from babel import Locale
from flask import make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from hub import locale
from hub.core.languages import commands
from hub.web import readers
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.auth import is_moderator, own_page, public
from hub.web.context import changing, hub
from hub.web.cookies import keep_cookie

blueprint = Pages("languages", __name__, url_prefix="/language")


class LanguageBody(Body):
    language: str


@blueprint.app_template_global()
def language_name(code: str) -> str:
    """In that language itself, for a reader who knows no other."""
    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


@blueprint.app_template_global()
def language_page() -> str:
    """It leads back to this page, unless that answers a form."""
    here = request.full_path.rstrip("?") if request.method == "GET" else None
    return url_for("languages.page", next=own_page(here))


@blueprint.get("")
@public
def page() -> ResponseReturnValue:
    back = own_page(request.args.get("next")) or "/"
    if chosen := locale.nearest(request.args.get("choose", "")):
        return keep_cookie(make_response(redirect(back, 303)), readers.COOKIE, chosen)
    return render_template(
        "languages/page.html",
        tags={it: it.replace("_", "-") for it in locale.codes()},
        back=back,
        of_the_room=readers.of_the_room(hub().room) if is_moderator() else None,
    )


@blueprint.post("/room")
def choose_for_the_room(body: LanguageBody) -> None:
    locale.serving(body.language)  # It loads before the lock is taken.
    with changing() as room:
        commands.choose(room, body.language)
