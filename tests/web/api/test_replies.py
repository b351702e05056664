"""The description against what the hub really reads and says in an evening."""

import re
from collections import defaultdict
from types import SimpleNamespace

import pytest
from flask import g, has_request_context, request, request_finished
from jsonschema import Draft202012Validator
from pydantic import BaseModel

from hub.web.front import Front
from tests.support.bench import Bench
from tests.web.api import evening

JSON, FORM = "application/json", "multipart/form-data"


@pytest.fixture(scope="module")
def calls(operations, tmp_path_factory):
    """Each operation's calls, with the models that its route parsed."""
    file, seen = tmp_path_factory.mktemp("evening") / "rulecraft.db", defaultdict(list)
    hub = Bench(file, front=Front("http://localhost"))  # So that it has a join code.
    patterns = {key: re.sub(r"{\w+}", "[^/]+", " ".join(key)) for key in operations}
    parse = BaseModel.model_validate_json.__func__

    def parse_and_note(model, *given, **options):
        if has_request_context():
            g.setdefault("parsed", []).append(model.__name__)
        return parse(model, *given, **options)

    def note(_, response):
        asked = f"{request.method} {request.path}"
        (key,) = (key for key, pattern in patterns.items() if re.fullmatch(pattern, asked))
        call = SimpleNamespace(
            body=request.get_json(silent=True),
            form={*request.form, *request.files},
            query={*request.args},
            parsed=g.get("parsed", []),
            reply=response,
        )
        seen[key].append(call)

    with pytest.MonkeyPatch.context() as patch, request_finished.connected_to(note, hub.app):
        patch.setattr(BaseModel, "model_validate_json", classmethod(parse_and_note))
        try:
            evening.play(hub)
        finally:
            hub.app.extensions["forecaster"].close()
            hub.log.close()
    return seen


@pytest.fixture(scope="module")
def faults(document):
    """Stricter than the description: a field that it does not name is a fault too."""
    schemas = document["components"]["schemas"]
    closed = {name: {"additionalProperties": False} | it for name, it in schemas.items()}

    def find(value, schema):
        validator = Draft202012Validator(schema | {"components": {"schemas": closed}})
        return [f"{it.json_path}: {it.message}" for it in validator.iter_errors(value)]

    return find


def test_the_evening_meets_every_success_of_every_operation(operations, calls):
    for key, operation in operations.items():
        met = {str(call.reply.status_code) for call in calls[key]}
        assert met == operation["responses"].keys() - {"default"}, key


def test_each_route_parses_the_body_that_it_declares(operations, calls, faults):
    for key, operation in operations.items():
        content = operation.get("requestBody", {}).get("content", {})
        declared = [content[JSON]["schema"]["$ref"].split("/")[-1]] if JSON in content else []
        for call in calls[key]:
            assert call.parsed[-1:] == [it.removesuffix("-Input") for it in declared], key
            if call.body is not None:
                assert faults(call.body, content[JSON]["schema"]) == [], key


def test_queries_and_forms_are_those_that_the_evening_sends(document, operations, calls):
    for key, operation in operations.items():
        form = operation.get("requestBody", {}).get("content", {}).get(FORM)
        query = {it["name"] for it in operation["parameters"] if it["in"] == "query"}
        assert {name for call in calls[key] for name in call.query} == query, key
        sent = {name for call in calls[key] for name in call.form}
        shape = form and document["components"]["schemas"][form["schema"]["$ref"].split("/")[-1]]
        assert sent == set(shape["properties"] if form else ()), key


def test_every_reply_fits_its_schema(operations, calls, faults):
    for key, operation in operations.items():
        for reply in (call.reply for call in calls[key]):
            declared = operation["responses"][str(reply.status_code)]["content"][reply.mimetype]
            if reply.is_json:
                assert faults(reply.json, declared["schema"]) == [], key


def test_no_list_is_checked_only_while_empty(operations, calls):
    gets = [key for key in operations if key[0] == "GET"]
    assert [key for key in gets if all(call.reply.json == [] for call in calls[key])] == []


def test_errors_fit_their_schema(idle_hub, document, faults):
    schema = document["components"]["responses"]["Refusal"]["content"][JSON]["schema"]
    replies = {
        401: idle_hub.app.test_client().get("/api/v1/players"),
        404: idle_hub.client.get("/api/v1/drafts/9"),
        409: idle_hub.client.post("/api/v1/game/end"),
        422: idle_hub.client.post("/api/v1/players"),
    }
    for status, reply in replies.items():
        assert (reply.status_code, faults(reply.json, schema)) == (status, [])


def test_a_rule_must_name_its_block_as_the_hub_demands(idle_hub, faults):
    change, schema = {"rule": {"text": "Bow"}}, {"$ref": "#/components/schemas/ChangeBody"}
    assert faults(change, schema)
    assert idle_hub.refusal("patches/preview", change)[0] == 422
    change["rule"]["block"] = "house"
    assert not faults(change, schema)
    assert idle_hub.post("patches/preview", change)
