"""Views, declared routes and their description, on a small app of their own."""

from dataclasses import dataclass, field
from io import BytesIO
from typing import Literal

import pytest
from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from openapi_spec_validator import OpenAPIV31SpecValidator
from pydantic import BaseModel, ConfigDict

from hub.errors import Invalid
from hub.games.rulecraft.patching.rule_files import RuleFile
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.view import View
from hub.web import auth
from hub.web.api import description
from hub.web.api.bodies import Body
from hub.web.api.routes import Api, Created, Pages, Upload
from tests.web.api import reference


@dataclass
class Plain:
    klass: str = "mage"


class Player(View):
    """Someone who plays."""

    klass: str
    chips: int = 0


class Team(View):
    members: list[Player] = field(default_factory=list)
    plain: Plain | None = None


class Boss(Player):
    secret: str = "kept"


Namesake = type("Team", (View,), {"__module__": "elsewhere", "__annotations__": {"size": int}})


class AwardBody(Body):
    chips: int = 1


class Filter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    klass: Literal["mage", "thief"] = "mage"
    chips: list[int] = []


class FileForm(BaseModel):
    file: Upload


api, pages = Api("desk", __name__), Pages("pages", __name__)
below, bare = Api("wiki", __name__, url_prefix="/wiki"), Api("health", __name__, root="")
MAGE = {"class": "mage", "chips": 0}


@api.post("/players/<int:player_id>/awards")
def award(player_id: int, body: AwardBody) -> Created[Player] | Player:
    """Award chips.

    Player 2 has had them.
    """
    player = Boss(klass="mage", chips=body.chips)
    return player if player_id == 2 else Created(player)


@api.get("/players")
@api.get("/<any(people, 'old-hands'):_word>")
@auth.public
def players(query: Filter, _word: str = "") -> list[Player]:
    """List players."""
    return [Player(klass=query.klass, chips=it) for it in query.chips]


@api.get("/team")
@auth.public
def team() -> Team:
    """Read the team."""
    return Team(members=[Player(klass="mage")], plain=Plain())


@below.get("/team")
def namesake() -> Namesake:
    """Read another kind of team."""
    return Namesake(size=2)


@api.post("/rulesets", body=RuleFile, form=FileForm)
def upload() -> Created[Ruleset]:
    """Publish a file."""
    return Created(Ruleset(1, request.files["file"].read().decode(), {}))


@api.get("/players.csv", query=Filter, reply="text/csv")
def download() -> Response:
    """Export players."""
    return Response("a,b", mimetype="text/csv")


@bare.get("/healthz")
def health() -> Plain | Response:
    """Check the hub."""
    return Response(status=503) if request.args else Plain()


@api.post("/nothing")
@pages.post("/nothing")
def nothing(body: AwardBody) -> None:
    """Do nothing."""


@pages.get("/page/<query>")
def page(query):
    mage = Player(klass="mage")
    return {"one": mage, "many": [mage], "none": [], "tuple": ("tea", 418)}[query]


@pages.get("/api/v1/old")
def old() -> ResponseReturnValue:
    return "text"


@pytest.fixture(scope="module")
def app():
    app = Flask(__name__)
    app.testing = True
    for blueprint in (api, below, bare, pages, description.api):
        app.register_blueprint(blueprint)
    app.register_error_handler(Invalid, lambda error: ({"error": str(error)}, 422))
    return app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="module")
def document(app):
    return app.test_client().get("/api/v1/openapi.json").json


def test_a_view_takes_keywords_only_and_checks_nothing():
    assert vars(Player(klass=3)) == {"klass": 3, "chips": 0}
    with pytest.raises(TypeError):
        Player("mage")


def test_klass_is_class_in_views_only(client):
    assert client.get("/api/v1/team").json == {"members": [MAGE], "plain": {"klass": "mage"}}


@pytest.mark.parametrize(("player", "status"), [(1, 201), (2, 200)])
def test_a_reply_has_its_status_and_only_the_declared_fields(client, player, status):
    reply = client.post(f"/api/v1/players/{player}/awards", data='{"chips": 0}')
    assert (reply.status_code, reply.json) == (status, MAGE)


def test_no_body_is_an_empty_one(client):
    assert client.post("/api/v1/players/1/awards").json["chips"] == 1


@pytest.mark.parametrize("path", ["/nothing", "/api/v1/nothing"])
def test_a_body_is_strict_and_none_is_an_empty_reply(client, path):
    assert client.post(path).json == {}
    assert client.post(path, json={"chips": "1"}).status_code == 422
    assert client.post(path, data="{").status_code == 422


@pytest.mark.parametrize("path", ["players", "people", "old-hands"])
def test_a_query_is_parsed_on_each_stacked_route(client, document, path):
    assert client.get(f"/api/v1/{path}?chips=0&chips=0").json == [MAGE, MAGE]
    operation = document["paths"][f"/api/v1/{path}"]["get"]
    assert {it["name"] for it in operation["parameters"]} == {"klass", "chips"}
    assert operation["security"] == []


@pytest.mark.parametrize("query", ["chips=x", "klass=cook", "klas=mage"])
def test_a_wrong_query_is_refused(client, query):
    assert client.get(f"/api/v1/players?{query}").json["error"].startswith("The request is wrong")


def test_only_what_is_marked_is_public(app):
    public = {name for name, it in app.view_functions.items() if auth.is_public(it)}
    assert public == {"desk_api.players", "desk_api.team", "openapi_api.description"}


def test_a_handler_may_read_and_reply_for_itself(client, document):
    reply = client.post("/api/v1/rulesets", data={"file": (BytesIO(b"New"), "rules.json")})
    assert (reply.status_code, reply.json["title"]) == (201, "New")
    assert client.get("/api/v1/players.csv?any=thing").text == "a,b"
    assert [client.get(it).status_code for it in ("/healthz", "/healthz?down")] == [200, 503]
    sent = document["paths"]["/api/v1/rulesets"]["post"]["requestBody"]
    assert {*sent["content"]} == {"application/json", "multipart/form-data"}
    replies = document["paths"]["/api/v1/players.csv"]["get"]["responses"]
    assert replies["200"]["content"] == {"text/csv": {}}


def test_pages_turn_only_views_into_json(client):
    assert [client.get(f"/page/{it}").json for it in ("one", "many", "none")] == [MAGE, [MAGE], []]
    assert client.get("/page/tuple").status_code == 418
    assert client.get("/api/v1/old").text == "text"


def test_an_api_handler_must_say_what_it_replies():
    with pytest.raises(TypeError, match="return annotation"):
        Api("other", __name__).get("/")(page)


def test_the_description_is_valid_and_skips_the_undeclared(app, document):
    OpenAPIV31SpecValidator(document).validate()
    assert reference.undeclared(app) == ["/api/v1/old"]
    assert "/api/v1/old" not in document["paths"]


def test_an_operation_comes_from_its_handler(document):
    it = document["paths"]["/api/v1/players/{player_id}/awards"]["post"]
    assert (it["summary"], it["description"]) == ("Award chips", "Player 2 has had them.")
    assert it["tags"] == ["desk"]
    assert it["parameters"][0]["schema"] == {"type": "integer"}
    assert it["requestBody"]["required"] is False
    assert it["responses"]["200"]["description"] == "A repeat, not recorded"
    assert it["responses"]["201"]["content"] == it["responses"]["200"]["content"]


def test_shapes(document):
    shapes = document["components"]["schemas"]
    assert shapes["Player"]["required"] == ["class", "chips"]
    assert shapes["Player"]["description"] == "Someone who plays."
    assert shapes["Error"]["required"] == ["error", "code"]
    teams = [it for name, it in shapes.items() if name.endswith("__Team")]
    assert [it["required"] for it in teams] == [["size"], ["members", "plain"]]
    assert not any("description" in it for it in teams)
    assert "block" in shapes["Sentence"]["required"]


def test_the_reference_replaces_only_what_is_between_its_marks(app):
    text = reference.page(app, f"Top\n{reference.START}stale\n{reference.END}\nEnd\n")
    assert "stale" not in text
    assert "| Award chips | `chips?` | Player (201, 200) |" in text
    assert "| Player | `class` str, `chips` int |" in text
    assert reference.page(app, text) == text
