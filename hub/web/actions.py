"""An action names what it saw. On every route, a stale one is refused and a repeat counts once.

A page sends its game's id and a key with each action. The version of the thing that it changes is
in the body, and the command checks it with ``hub.errors.require_unchanged``.
"""

import hashlib
import json
import threading
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from flask import Blueprint, Response, current_app, g, request, session
from flask.blueprints import BlueprintSetupState

from hub.errors import Invalid, NotNow, StorageFailed
from hub.web.api.routes import PageRoute
from hub.web.auth import page_token
from hub.web.context import hub, looking, require_game
from hub.words import _, language

LONGEST_KEY = 255
LONGEST_REPLY_KEPT = 20_000
COOKIES_KEPT = 1000

blueprint = Blueprint("actions", __name__)


@dataclass
class _Memory:
    """``turns`` make a repeat wait for the first. Cookies are secrets, so they are not stored."""

    turns: "WeakValueDictionary[str, threading.Lock]" = field(default_factory=WeakValueDictionary)
    cookies: OrderedDict[str, list[str]] = field(default_factory=OrderedDict)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["actions"] = _Memory()


def _memory() -> _Memory:
    memory: _Memory = current_app.extensions["actions"]
    return memory


@blueprint.app_template_global()
def game_id() -> str:
    with looking() as room:
        return room.kit.game_id


@blueprint.before_app_request
def _begin() -> Response | None:
    route = current_app.view_functions.get(request.endpoint or "")
    if request.method != "POST" or not isinstance(route, PageRoute):
        return None
    key = request.headers.get("Idempotency-Key") or request.args.get("key") or route.key_in_body()
    g.game_seen = request.headers.get("X-Game") or request.args.get("game")
    # First, since a repeat of "start a new game" comes from the old one.
    if key and (reply := _repeat(key)):
        return reply
    if g.game_seen:
        with looking() as room:
            require_game(room)
    return None


def _repeat(key: str) -> Response | None:
    """The first reply, if there was one. A key is its sender's own, and holds for one address."""
    if len(key) > LONGEST_KEY:
        sentence = _("The key is too long; keep it to %(most)s characters.", most=LONGEST_KEY)
        raise Invalid("key_too_long", sentence)
    # The page's token comes first, since a session may end between an action and its repeat.
    sender = g.has_bearer or page_token() or session.get("csrf_token")
    receipt = _digest(json.dumps([sender, request.path, key]).encode())
    # A form's parts are set apart by a mark that is new at each sending.
    g.asked = "" if request.mimetype == "multipart/form-data" else _digest(request.get_data())
    with looking():
        turn = _memory().turns.setdefault(receipt, threading.Lock())
    turn.acquire()
    g.turn = turn
    with looking() as room:
        kept, cookies = room.receipt(receipt), _memory().cookies.get(receipt, [])
    if kept is None:
        g.receipt = receipt
        return None
    if not kept:
        raise NotNow("already_done", _("That has been done already; nothing more was changed."))
    asked, status, headers, body = json.loads(kept)
    if asked != g.asked:
        sentence = _("That key was used for another request; give each its own.")
        raise Invalid("key_reused", sentence)
    return Response(body, status, [*map(tuple, headers), *(("Set-Cookie", it) for it in cookies)])


@blueprint.after_app_request
def _keep_reply(reply: Response) -> Response:
    """The key itself committed with the change, so a crash before this loses only the reply."""
    if "receipt" not in g or reply.status_code >= 400 or reply.direct_passthrough:
        return reply
    headers = [it for it in reply.headers if it[0] in ("Content-Type", "Location")]
    headers.append(("Content-Language", language().tag))
    kept = json.dumps([g.asked, reply.status_code, headers, reply.get_data(as_text=True)])
    with suppress(StorageFailed), hub().room.changing("hub"):
        hub().room.keep_receipt(g.receipt, kept if len(kept) <= LONGEST_REPLY_KEPT else "")
        if cookies := reply.headers.getlist("Set-Cookie"):
            _memory().cookies[g.receipt] = cookies
            if len(_memory().cookies) > COOKIES_KEPT:
                _memory().cookies.popitem(last=False)
    return reply


@blueprint.teardown_app_request
def _end(error: BaseException | None) -> None:
    if turn := g.pop("turn", None):
        turn.release()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
