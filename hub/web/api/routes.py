"""Blueprints on which a handler's signature and docstring declare its route."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, reduce, update_wrapper
from operator import or_
from types import UnionType
from typing import Annotated, Any, Generic, TypeVar, Union, cast, get_args, get_origin

from flask import Blueprint, current_app, render_template
from pydantic import BaseModel, TypeAdapter, WithJsonSchema
from werkzeug import Response

from hub.errors import Invalid
from hub.view import View
from hub.web import auth
from hub.web.api import bodies
from hub.web.context import AT_A_TIME
from hub.web.live import LiveView, Render, ViewMaker

PREFIX = "/api/v1"
JSON = "application/json"

T = TypeVar("T", covariant=True)
Handler = TypeVar("Handler", bound=Callable[..., object])
Upload = Annotated[bytes, WithJsonSchema({"contentMediaType": "application/octet-stream"})]


@dataclass(frozen=True)
class Created(Generic[T]):
    """A reply with status 201."""

    value: T


class Page:
    """A reply that is drawn once its handler has returned, and so has let the room's lock go."""

    def __init__(self, template: str, status: int = 200, /, **data: object) -> None:
        self.template, self.status, self.data = template, status, data


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def as_json(value: object, kind: Any) -> bytes:
    """A long list goes in pieces, since pydantic keeps the interpreter until it is done."""
    if not isinstance(value, list) or len(value) <= AT_A_TIME:
        return adapter(kind).dump_json(value, by_alias=True)
    pieces = (value[start : start + AT_A_TIME] for start in range(0, len(value), AT_A_TIME))
    return b"[%b]" % b",".join(as_json(it, kind)[1:-1] for it in pieces)


class PageRoute:
    """What Flask calls in place of a handler."""

    def __init__(self, handler: Callable[..., object]) -> None:
        update_wrapper(self, handler)
        self.handler = handler
        self.hints = inspect.get_annotations(handler, eval_str=True)
        self.models = {
            name: hint
            for name in ("body", "query")
            if isinstance(hint := self.hints.get(name), type) and issubclass(hint, BaseModel)
        }

    def __call__(self, **arguments: Any) -> Any:
        if "query" in self.models:
            arguments["query"] = bodies.query(self.models["query"])
        if "body" in self.models:
            arguments["body"] = bodies.body(cast(Any, self.models["body"]))
        value, status = self.handler(**arguments), 200
        if isinstance(value, Page):
            return render_template(value.template, **value.data), value.status
        if isinstance(value, Created):
            value, status = value.value, 201
        is_empty = self.hints.get("return", ...) is None
        text = b"{}" if is_empty else self.encode(value, status)
        if text is None:
            return value if status == 200 else (value, status)
        return current_app.response_class(text, status, mimetype=JSON)

    def key_in_body(self) -> str | None:
        model = self.models.get("body", BaseModel)
        with suppress(Invalid):  # The route will say what is wrong.
            return bodies.body(model).key if issubclass(model, bodies.Keyed) else None
        return None

    def encode(self, value: Any, status: int) -> bytes | None:
        """None leaves the value to Flask."""
        if isinstance(value, View):
            return as_json(value, type(value))
        if isinstance(value, list) and value and isinstance(value[0], View):
            return b"[%b]" % b",".join(as_json(it, type(it)) for it in value)
        return None


class ApiRoute(PageRoute):
    def __init__(self, handler: Callable[..., object], tag: str) -> None:
        super().__init__(handler)
        if "return" not in self.hints:
            raise TypeError(f"{handler.__name__} needs a return annotation, which is its reply.")
        self.tag = tag
        self.stated: dict[str, Any] = {}

    @cached_property
    def replies(self) -> dict[int, Any]:
        """The type, or the media type, of each status."""
        whole = self.stated.get("reply") or self.hints["return"] or dict[str, Any]
        found: dict[int, list[Any]] = {}
        for it in get_args(whole) if get_origin(whole) in (Union, UnionType) else [whole]:
            if get_origin(it) is Created:
                found.setdefault(201, []).append(get_args(it)[0])
            elif not (isinstance(it, type) and issubclass(it, Response)):
                found.setdefault(200, []).append(it)
        if not found:
            raise TypeError(f"{self.handler.__name__} builds its Response, so it needs reply=.")
        return {status: reduce(or_, kinds) for status, kinds in found.items()}

    def encode(self, value: Any, status: int) -> bytes | None:
        return None if isinstance(value, Response) else as_json(value, self.replies[status])


class Pages(Blueprint):
    """Routes that only serve a page, and are not described."""

    @cached_property
    def _routes(self) -> dict[object, Any]:
        """Stacked decorators share one, since Flask allows an endpoint only one function."""
        return {}

    def _wrap(self, handler: Callable[..., object], options: dict[str, Any]) -> PageRoute:
        route: PageRoute = self._routes.setdefault(handler, PageRoute(handler))
        return route

    def route(self, rule: str, **options: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            route = self._wrap(handler, options)
            if auth.is_public(handler):
                auth.public(route)
            self.add_url_rule(rule, options.pop("endpoint", None), route, **options)
            return handler

        return declare

    def get(self, rule: str, **options: Any) -> Callable[[Handler], Handler]:
        return self.route(rule, methods=["GET"], **options)

    def post(self, rule: str, **options: Any) -> Callable[[Handler], Handler]:
        return self.route(rule, methods=["POST"], **options)

    def live(
        self, name: str, *, public: bool = False, interval_s: float = 0.1, polled: bool = False
    ) -> Callable[[Render], Render]:
        """Streams what a function draws at ``/stream/<name>``: see ``LiveView``."""

        def declare(render: Render) -> Render:
            views = {name: LiveView(render, public, interval_s, polled)}
            self.record_once(lambda state: state.app.extensions["hub"].live_views.update(views))
            return render

        return declare

    def live_by_address(self, name: str) -> Callable[[ViewMaker], ViewMaker]:
        """Streams at ``/stream/<name>/<rest>`` the view that a function makes from ``rest``."""

        def declare(make: ViewMaker) -> ViewMaker:
            makers = {name: make}
            self.record_once(lambda state: state.app.extensions["hub"].view_makers.update(makers))
            return make

        return declare


class Api(Pages):
    """Routes under /api/v1, which /openapi.json describes under the tag ``name``.

    A handler that does its own reading or replying tells its decorator: ``body=``, ``query=`` and
    ``form=`` take a model, and ``reply=`` a type or a media type. These describe, and do no more.
    """

    def __init__(
        self, name: str, import_name: str, url_prefix: str = "", *, root: str = PREFIX
    ) -> None:
        super().__init__(f"{name}_api", import_name, url_prefix=root + url_prefix)
        self.tag = name

    def _wrap(self, handler: Callable[..., object], options: dict[str, Any]) -> PageRoute:
        route: ApiRoute = self._routes.setdefault(handler, ApiRoute(handler, self.tag))
        for name in options.keys() & {"body", "query", "form", "reply"}:
            route.stated[name] = options.pop(name)
        return route
