"""The description against the standard, Flask's routes, and the pages of docs/."""

import re

from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.web.api import reference


def filled(path):
    return re.sub(r"{\w+}", "1", path)


def test_it_is_valid_openapi(document):
    OpenAPIV31SpecValidator(document).validate()


def test_it_has_exactly_the_routes_and_methods_of_the_hub(idle_hub, operations):
    routes = idle_hub.app.url_map
    reached = {
        (method, routes.bind("hub").match(filled(path), method, return_rule=True)[0].rule)
        for method, path in operations
    }
    assert reached == {
        (method, rule.rule)
        for rule in routes.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(("/api/", "/healthz"))
    }
    assert reference.undeclared(idle_hub.app) == []


def test_the_manual_lists_the_routes_as_they_are(idle_hub):
    text = reference.PAGE.read_text("utf-8")
    assert reference.page(idle_hub.app, text) == text, "python -m tests.web.api.reference"


def test_what_it_calls_public_is_what_a_stranger_can_reach(idle_hub, operations):
    stranger = idle_hub.app.test_client()
    for (method, path), operation in operations.items():
        is_open = stranger.open(filled(path), method=method).status_code != 401
        assert is_open == (operation.get("security") == []), (method, path)
