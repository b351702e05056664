"""The options of a hub on a server, and the authority in a table's file."""

import pytest
from click.testing import CliRunner

from hub.cli.hub import hub as command
from hub.cli.server_options import cautions
from hub.web.addresses import as_typed
from hub.web.front import Front, parse_url
from table_node.errors import NodeError
from tests.core.admission.visitors import FRONT
from tests.node.configs import load_config

BROKEN = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"


@pytest.mark.parametrize(
    ("given", "origin", "typed"),
    [
        (" HTTPS://Game.Example.edu:443/ ", "https://game.example.edu", "game.example.edu"),
        ("https://spiel.münchen.example", "https://spiel.xn--mnchen-3ya.example", None),
        ("https://[0::1]:8443", "https://[::1]:8443", "https://[::1]:8443"),
        ("http://hub.example:8420", "http://hub.example:8420", "hub.example:8420"),
    ],
)
def test_a_public_address_is_written_as_a_browser_would(given, origin, typed):
    assert parse_url(given) == origin
    assert typed in (None, as_typed(origin))


@pytest.mark.parametrize(
    ("option", "value", "remedy"),
    [
        ("--public-url", "game.example.edu", "like https://"),
        ("--public-url", "https://", "like https://"),
        ("--public-url", "https://a b.example", "like https://"),
        ("--public-url", "https://a.example:99999", "like https://"),
        ("--public-url", "https://me:secret@a.example", "like https://"),
        ("--public-url", "https://a.example/game", "host name of its own"),
        ("--trusted-proxy", "*", "IP address or network"),
        ("--trusted-proxy", "localhost", "IP address or network"),
        ("--trusted-proxy", "0.0.0.0/0", "every address"),
        ("--table-broker", "https://a.example", "like mqtts://"),
        ("--table-broker", "mqtts://me:secret@a.example", "leave out the account"),
        ("--broker-ca", "none-such.crt", "cannot read none-such.crt"),
        ("--broker-ca", __file__, "no whole certificate"),
    ],
)
def test_a_wrong_option_stops_the_start_with_its_remedy(tmp_path, option, value, remedy):
    place = ["--data", tmp_path / "data", "--host", "127.0.0.1", "--port", "0", "--mqtt-port", "0"]
    result = CliRunner().invoke(command, [*map(str, place), option, value])
    assert (result.exit_code, f"{option} is wrong" in result.output) == (1, True)
    assert remedy in result.output
    assert "secret" not in result.output
    assert not (tmp_path / "data").exists()


def test_the_start_warns_of_what_is_less_safe_than_it_might_be():
    assert [*cautions(FRONT, "long-enough-one"), *cautions(Front(), "short")] == []
    assert len([*cautions(Front("http://a.example"), "short")]) == 3


@pytest.mark.parametrize("ca", ["ca.crt", "", BROKEN])
def test_a_tables_authority_must_be_a_certificate(tmp_path, ca):
    file = tmp_path / "t1.toml"
    file.write_text(f'table = "t1"\nbroker = "mqtts://a.example"\nca = """{ca}"""\n')
    with pytest.raises(NodeError, match="ca: this holds no whole certificate"):
        load_config(file)


def test_add_a_table_warns_of_a_file_that_would_call_in_the_clear(hub):
    page = hub.client.get("/add-table?name=t1&build=rc522&address=10.0.0.2").text
    assert "--table-broker" in page
