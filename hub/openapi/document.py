"""Joins Flask's route map, ``@public`` and the listed operations into an OpenAPI 3.1 document."""

import re
from collections.abc import Iterator
from http import HTTPStatus
from itertools import product
from typing import Any

from flask import Flask
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from werkzeug.routing import Rule

from hub.openapi.operations import OPERATIONS, Operation, Schema
from hub.openapi.replies.common import Error
from hub.web import auth

PREFIX = "/api/v1"
JSON = "application/json"
INFO = {
    "title": "Rulecraft hub",
    "version": "1",
    "description": "Replies may gain fields; ignore those that you do not know. See docs/api.md.",
}
CSRF_HEADER = {
    "name": "X-CSRFToken",
    "in": "header",
    "description": "Without the password, send a page's `csrf-token`, and its session cookie.",
    "schema": {"type": "string"},
}


class _Schemas(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        """A rule's ``block`` and ``effect`` have defaults in Python, but JSON must give them."""
        choices = field["schema"].get("schema", {}).get("expected", ())
        return len(choices) == 1 or super().field_is_required(field, total)


def describe(app: Flask) -> Schema:
    schemas, components = _schemas()
    paths: dict[str, Schema] = {}
    for method, path, rule in _routes(app):
        known = OPERATIONS[f"{method} {path.removeprefix(PREFIX)}"]
        operation: Schema = {
            "summary": known.summary,
            "tags": [rule.endpoint.split(".")[1] if "." in rule.endpoint else "play"],
            "parameters": _parameters(known, rule),
            "responses": _responses(known, schemas),
        }
        if known.body or known.form:
            operation["requestBody"] = _request(known, schemas)
        if auth.is_public(app.view_functions[rule.endpoint]):
            operation["security"] = []
            operation["parameters"] += [CSRF_HEADER] if method == "POST" else []
        paths.setdefault(path, {})[method.lower()] = operation
    refusal = {
        "description": "An error, which changes nothing",
        "content": {JSON: {"schema": schemas[Error]}},
    }
    bearer = {"type": "http", "scheme": "bearer", "description": "The moderator password"}
    return {
        "openapi": "3.1.0",
        "info": INFO,
        "security": [{"moderator": []}],
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": {"Refusal": refusal},
            "securitySchemes": {"moderator": bearer},
        },
    }


def _routes(app: Flask) -> Iterator[tuple[str, str, Rule]]:
    """Each choice of an ``<any(...)>`` is a path of its own."""
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith(PREFIX) or rule.rule == "/healthz":
            pieces = re.split(r"<any\((.*?)\):\w+>", rule.rule)
            for chosen in product(*(piece.split(", ") for piece in pieces)):
                path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", "".join(chosen))
                for method in (rule.methods or set()) - {"HEAD", "OPTIONS"}:
                    yield method, path, rule


def _schemas() -> tuple[dict[Any, Schema], Schema]:
    """The schema of each type that is named, and the definitions to which those refer."""
    named = [Error, *(it for known in OPERATIONS.values() for it in (known.body, known.reply))]
    types = [it for it in dict.fromkeys(named) if it and not isinstance(it, str)]
    schemas, shared = TypeAdapter.json_schemas(
        [(it, "validation", TypeAdapter(it)) for it in types],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Schemas,
    )
    return {it: schema for (it, _), schema in schemas.items()}, shared["$defs"]


def _parameters(known: Operation, rule: Rule) -> list[Schema]:
    in_path = [
        {"name": name, "in": "path", "required": True}
        | {"schema": {"type": "integer" if is_int else "string"}}
        for is_int, name in re.findall(r"<(int:)?(\w+)>", rule.rule)
    ]
    return in_path + [{"name": it, "in": "query", "schema": known.query[it]} for it in known.query]


def _request(known: Operation, schemas: dict[Any, Schema]) -> Schema:
    content = {JSON: {"schema": schemas[known.body]}} if known.body else {}
    if known.form:
        form = {"type": "object", "properties": known.form, "required": ["file"]}
        content["multipart/form-data"] = {"schema": form}
    # No body at all is read as {}.
    needed = bool(known.form) or any(it.is_required() for it in known.body.model_fields.values())
    return {"required": needed, "content": content}


def _responses(known: Operation, schemas: dict[Any, Schema]) -> Schema:
    is_file = isinstance(known.reply, str)
    content = {known.reply: {}} if is_file else {JSON: {"schema": schemas[known.reply]}}
    first, *repeats = known.statuses
    return {
        str(first): {"description": HTTPStatus(first).phrase, "content": content},
        **{
            str(it): {"description": "A repeat, not recorded", "content": content} for it in repeats
        },
        "default": {"$ref": "#/components/responses/Refusal"},
    }
