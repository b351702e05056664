"""Derives the OpenAPI 3.1 description from the routes' declarations, and serves it."""

import inspect
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from flask import Flask, Response, current_app
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from hub.view import View
from hub.web import auth
from hub.web.api.routes import JSON, Api, ApiRoute, adapter

Schema = dict[str, Any]
Schemas = dict[tuple[Any, JsonSchemaMode], Schema]

INFO = {
    "title": "Rulecraft hub",
    "version": "1",
    "description": "Replies may gain fields; ignore those that you do not know.",
}
CSRF_HEADER = {
    "name": "X-CSRFToken",
    "in": "header",
    "description": "Without the password, send a page's `csrf-token`, and its session cookie.",
    "schema": {"type": "string"},
}

api = Api("openapi", __name__)


class Error(View):
    """`error` is one sentence for a person: the cause, then the remedy. `code` is for programs."""

    error: str
    code: str


class _Schemas(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        """A rule's ``block`` and ``effect`` have defaults in Python, but JSON must give them."""
        choices = field["schema"].get("schema", {}).get("expected", ())
        return len(choices) == 1 or super().field_is_required(field, total)

    def dataclass_schema(self, schema: Any) -> Schema:
        made, kind = super().dataclass_schema(schema), schema["cls"]
        if issubclass(kind, View):
            made["required"] = [*made["properties"]]
            if kind.__doc__:
                made["description"] = inspect.cleandoc(kind.__doc__)
        return made


@api.get("/openapi.json", reply=dict[str, Any])
@auth.public
def description() -> Response:
    """Read this description."""
    kept = current_app.extensions
    if "openapi" not in kept:  # Made once, and only if asked for.
        kept["openapi"] = current_app.json.dumps(describe(current_app), separators=(",", ":"))
    return current_app.response_class(kept["openapi"], mimetype=JSON)


def describe(app: Flask) -> Schema:
    routes = [*_routes(app)]
    schemas, shared = _schemas([route for *_, route in routes])
    paths: dict[str, Schema] = {}
    for method, rule, route in routes:
        summary, _, more = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
        operation: Schema = {
            "summary": " ".join(summary.split()).removesuffix("."),
            **({"description": more} if more else {}),
            "tags": [route.tag],
            "parameters": [*_parameters(rule, route, schemas, shared)],
            "responses": _responses(route, schemas),
        }
        if method != "GET" and (sent := _request(route, schemas))["content"]:
            operation["requestBody"] = sent
        if auth.is_public(route):
            operation["security"] = []
            operation["parameters"] += [CSRF_HEADER] if method != "GET" else []
        path = re.sub(r"<(?:[^>]+:)?(\w+)>", r"{\1}", rule)
        paths.setdefault(path, {})[method.lower()] = operation
    refusal = {
        "description": "An error, which changes nothing",
        "content": {JSON: {"schema": schemas[Error, "serialization"]}},
    }
    bearer = {"type": "http", "scheme": "bearer", "description": "The moderator password"}
    return {
        "openapi": "3.1.0",
        "info": INFO,
        "security": [{"moderator": []}],
        "paths": paths,
        "components": {
            "schemas": shared,
            "responses": {"Refusal": refusal},
            "securitySchemes": {"moderator": bearer},
        },
    }


def _routes(app: Flask) -> Iterator[tuple[str, str, ApiRoute]]:
    """Each choice of an ``<any(...)>`` is a path of its own."""
    for rule in app.url_map.iter_rules():
        if isinstance(route := app.view_functions.get(rule.endpoint), ApiRoute):
            pieces = re.split(r"<any\((.*?)\):\w+>", rule.rule)
            for chosen in product(*(re.findall(r"""[^,\s'"]+""", it) or [""] for it in pieces)):
                for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"}):
                    yield method, "".join(chosen), route


def _model(route: ApiRoute, part: str) -> Any:
    return route.models.get(part) or route.stated.get(part)


def _schemas(routes: list[ApiRoute]) -> tuple[Schemas, Schema]:
    """The schema of each type that is named, and the definitions to which those refer."""
    named: list[tuple[Any, JsonSchemaMode]] = [(Error, "serialization")]
    for route in routes:
        named += [(_model(route, part), "validation") for part in ("body", "query", "form")]
        named += [(it, "serialization") for it in route.replies.values() if not isinstance(it, str)]
    schemas, shared = TypeAdapter.json_schemas(
        [(it, mode, adapter(it)) for it, mode in dict.fromkeys(named) if it],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Schemas,
    )
    return schemas, shared["$defs"]


def _parameters(rule: str, route: ApiRoute, schemas: Schemas, shared: Schema) -> Iterator[Schema]:
    for converter, name in re.findall(r"<(?:(\w+)[^>]*:)?(\w+)>", rule):
        kind = {"int": "integer", "float": "number"}.get(converter, "string")
        yield {"name": name, "in": "path", "required": True, "schema": {"type": kind}}
    if model := _model(route, "query"):
        query = shared[schemas[model, "validation"]["$ref"].rpartition("/")[2]]
        for name, schema in query["properties"].items():
            needed = name in query.get("required", ())
            yield {"name": name, "in": "query", "required": needed, "schema": schema}


def _request(route: ApiRoute, schemas: Schemas) -> Schema:
    offered = {JSON: _model(route, "body"), "multipart/form-data": _model(route, "form")}
    models = {media: it for media, it in offered.items() if it}
    fields = [field for it in models.values() for field in it.model_fields.values()]
    return {
        "required": any(it.is_required() for it in fields),  # No body at all is read as {}.
        "content": {media: {"schema": schemas[it, "validation"]} for media, it in models.items()},
    }


def _responses(route: ApiRoute, schemas: Schemas) -> Schema:
    words = {201: "Created", 200: "A repeat, not recorded" if 201 in route.replies else "OK"}
    responses: Schema = {}
    for status, it in route.replies.items():
        is_file = isinstance(it, str)
        content = {it: {}} if is_file else {JSON: {"schema": schemas[it, "serialization"]}}
        responses[str(status)] = {"description": words[status], "content": content}
    return responses | {"default": {"$ref": "#/components/responses/Refusal"}}
