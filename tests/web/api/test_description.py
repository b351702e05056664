"""The description against the standard, Flask's routes, and the pages of docs/."""

import re
from pathlib import Path

from openapi_spec_validator import OpenAPIV31SpecValidator

from hub.openapi.operations import OPERATIONS

DOCS = Path(__file__).parents[3] / "docs"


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
    assert {f"{m} {path.removeprefix('/api/v1')}" for m, path in operations} == set(OPERATIONS)


def test_what_it_calls_public_is_what_a_stranger_can_reach(idle_hub, operations):
    stranger = idle_hub.app.test_client()
    for (method, path), operation in operations.items():
        is_open = stranger.open(filled(path), method=method).status_code != 401
        assert is_open == (operation.get("security") == []), (method, path)


def tabled(page):
    """The routes in a page's tables. In "`POST /a/b`, `/c`", the second is /c or /a/c."""
    for cell in re.findall(r"^\| (`(?:GET|POST) .*?) \|", page.read_text("utf-8"), re.MULTILINE):
        for method, path in re.findall(r"`(GET |POST )?(/[^`?]*)", cell):
            path = re.sub(r"<\w+>|\b(ID|N)\b", "1", path.removeprefix("/api/v1"))
            if method:
                verb, folder = method.strip(), path.rpartition("/")[0]
            yield verb, path if method or path.count("/") > 1 else folder + path


def test_the_api_page_and_those_that_it_links_list_exactly_these_routes(operations):
    index = DOCS / "api.md"
    more = index.read_text("utf-8").partition("## More routes")[2]
    pages = [index, *(DOCS / name for name in re.findall(r"\]\(([\w-]+\.md)", more))]
    assert {route for page in pages for route in tabled(page)} == {
        (method, filled(path.removeprefix("/api/v1"))) for method, path in operations
    }
