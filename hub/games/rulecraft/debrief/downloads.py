"""Reading a game back as a request asks for it, and sending it as a file."""

from typing import Literal

from flask import Response, request
from pydantic import BaseModel, ValidationError

from hub.core.log import archive
from hub.core.log.archive import Recalled
from hub.errors import Invalid
from hub.games.rulecraft.debrief.naming import Named, Nameless
from hub.games.rulecraft.game import Game
from hub.web.context import hub
from hub.words import _

MEDIA_TYPES = {"csv": "text/csv", "html": "text/html", "json": "application/json"}


class NamesQuery(BaseModel, extra="forbid"):
    """A misspelling must not pass for "shown"."""

    names: Literal["shown", "hidden"] = "shown"


def recalled(number: int) -> tuple[Recalled, Named]:
    """A game, worded as ``?names=`` asks."""
    try:
        query = NamesQuery.model_validate(request.args.to_dict())
    except ValidationError:
        raise Invalid(
            "no_such_option", _("That option is not known; give names=hidden, names=shown or none.")
        ) from None
    it = archive.recall(hub().room, number)
    return it, (Nameless if query.names == "hidden" else Named)(it.facts[Game])


def download(content: str | bytes, number: int, naming: Named, ending: str) -> Response:
    name = f"rulecraft-game-{number}-{'nameless-' if naming.hides else ''}{ending}"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(content, mimetype=MEDIA_TYPES[ending.rpartition(".")[2]], headers=headers)
