"""The route that describes the API, in OpenAPI 3.1."""

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from hub.openapi.document import describe
from hub.web.auth import public

blueprint = Blueprint("openapi", __name__)


@blueprint.get("/openapi.json")
@public
def description() -> ResponseReturnValue:
    kept = current_app.extensions
    if "openapi" not in kept:  # Made once, and only if asked for.
        kept["openapi"] = current_app.json.dumps(describe(current_app), separators=(",", ":"))
    return current_app.response_class(kept["openapi"], mimetype="application/json")
