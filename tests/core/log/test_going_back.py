"""The command on the Games page, which takes back the start of a new game."""

import html
import re
import shlex

from click.testing import CliRunner

from hub.cli.restore import restore
from hub.core.log.backups import ROUTINE


def shown(hub):
    found = re.search(r"<kbd>(.*?)</kbd>", hub.client.get("/games").text)
    return found and shlex.split(html.unescape(found[1]))


def run(hub, command):
    hub.log.back_up(ROUTINE)
    hub.log.close()
    assert command[:2] == ["rulecraft", "restore"]
    result = CliRunner().invoke(restore, command[2:])
    assert result.exit_code == 0, result.output
    hub.restart()
    return [it["name"] for it in hub.get("players")]


def test_it_brings_back_the_last_game_and_then_the_one_before(new_hub):
    assert shown(new_hub) is None
    for name in ("First", "Second"):
        new_hub.player("thief", name=name)
        new_hub.post("games")
    assert run(new_hub, shown(new_hub)) == ["Second"]
    assert run(new_hub, shown(new_hub)) == ["First"]


def test_it_is_not_offered_for_a_deleted_game(new_hub):
    new_hub.player("thief")
    new_hub.post("games")
    new_hub.post("games/1/delete")
    assert shown(new_hub) is None
