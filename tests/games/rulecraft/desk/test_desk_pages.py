"""The desk, duel entry and the duel card, as the hub draws them."""

import html
import re

import pytest

WIN = {"a": {"red": 2}, "b": {"blue": 1}}
TIE = {"a": {"red": 1}, "b": {"blue": 2}}


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def preview(hub, a, b, *rounds, **more):
    sides = {"a": [it.id for it in a], "b": [it.id for it in b]}
    entry = {"sides": sides, **({"rounds": rounds} if rounds else {}), **more}
    before = hub.everything()
    reply = hub.client.post("/enter-duel/preview", json=entry)
    assert hub.everything() == before
    return reply.json["parts"]


def outcome(*entry, **more):
    return words(preview(*entry, **more)["outcome"])


def candidates(*entry, **more):
    return re.findall(r'data-name="(.*?)"', preview(*entry, **more)["candidates"])


def sheet(hub, player):
    return hub.client.get(f"/desk/{player.id}").json["parts"]["sheet"]


def actions(hub, player):
    return re.findall(r'data-send="(.*?)"', sheet(hub, player))


def test_a_repeated_key_counts_once_even_after_a_restart_and_a_freeze(hub, ana, bo):
    first = hub.beat(ana, bo, key="slip-1")
    assert hub.beat(ana, bo, key="slip-1") == first
    assert hub.beat(ana, bo, key="slip-2")["id"] == 2
    hub.patch("rainbow", resume=False)
    hub.restart()
    assert hub.beat(ana, bo, key="slip-1") == first
    assert hub.sheet(ana)["wins"] == 2


def test_a_refused_duel_does_not_use_up_its_key(hub, ana, bo):
    assert hub.refusal("duels", {"a": ana.id, "b": bo.id, "rounds": [TIE], "key": "k"})[0] == 422
    assert not hub.client.post("/enter-duel/preview", json={"key": "k"}).json["recorded"]
    assert hub.beat(ana, bo, key="k")["winner"] == ana.id
    assert hub.client.post("/enter-duel/preview", json={"key": "k"}).json["recorded"]


def test_the_preview_shows_the_arithmetic_and_a_level_to_come(hub, ana, bo):
    hub.patch("wins-per-level", 1)
    shown = outcome(hub, [ana], [bo], WIN)
    assert "2 chips + 2 Rage + 1 level wins with5" in shown
    assert "Ana reaches level 2" in shown


def test_a_tie_waits_for_a_round_or_a_concession(hub, ana, bo):
    assert "A tie, 3 to 3" in outcome(hub, [ana], [bo], TIE)
    assert "Not recorded yet" not in outcome(hub, [ana], [bo], TIE)
    assert "Bo concedes the tie" in outcome(hub, [ana], [bo], TIE, conceded="b")
    assert "Loot: winner 4, loser 2" in outcome(hub, [ana], [bo], TIE, WIN)


def test_the_preview_refuses_what_the_entry_would(hub, ana, bo):
    hub.patch("max-bid", 1)
    _, error = hub.refusal("duels", {"a": ana.id, "b": bo.id, "rounds": [WIN]})
    assert error in outcome(hub, [ana], [bo], WIN)


def test_a_duel_entered_in_a_freeze_is_scored_on_the_rules_named(hub, ana, bo):
    hub.patch("rage-cap", 1, resume=False)
    assert "Play is frozen" in outcome(hub, [ana], [bo], WIN)
    assert "2 Rage" in outcome(hub, [ana], [bo], WIN, patch=0)
    assert "1 Rage" in outcome(hub, [ana], [bo], WIN, patch=1)


def test_illusions_are_offered_only_where_allowed(hub, ana, bo, wizard):
    def colors(a):
        return re.findall(r"Illusion: add a (\w+)", preview(hub, [a], [bo])["entry"])

    assert (colors(ana), colors(wizard)) == ([], ["white"])
    hub.patch("illusion-any-color")
    assert colors(wizard) == ["red", "white", "blue"]
    assert "Wen takes back 1 red" in outcome(
        hub, [wizard], [bo], {"a": {"red": 4}, "b": {"red": 1}, "illusion": {"a": {"red": -1}}}
    )


def test_only_those_who_may_pickpocket_are_offered(hub, ana, bo, wizard, thief):
    assert candidates(hub, [ana], [bo], choosing="thief") == ["Tam"]
    hub.patch("pickpocket-immunity")
    assert "Pickpocket" not in preview(hub, [ana], [bo])["entry"]


def test_a_raid_takes_players_up_to_its_size(hub, ana, bo, wizard, thief):
    hub.patch("raid-boss")
    boss = hub.player("fighter", name="Ogre", boss=True)
    assert candidates(hub, [ana, bo], [boss], choosing="a") == ["Tam", "Wen"]
    assert "Add a raider" in preview(hub, [ana, bo], [boss])["entry"]
    assert "Add a raider" not in preview(hub, [ana, bo, wizard], [boss])["entry"]


def test_the_card_tells_of_teams_shares_bounties_and_a_pickpockets_win(hub, ana, bo, wizard, thief):
    for template in ("teams", "team-loot", "bounty", "pickpocket-wins"):
        hub.patch(template)
    hub.post("teams", {"members": [ana.id, wizard.id]})
    assert "Add team-mate Wen" in preview(hub, [ana], [])["entry"]
    shown = outcome(hub, [ana, wizard], [bo], {"a": {"red": 4}, "b": {"blue": 2}}, thief=thief.id)
    assert "Shares: Ana 2, Wen 1, Bo 2" in shown
    assert "Wen gets 2 chips from the bank" in shown
    assert "Tam pickpockets 2 and earns a win" in shown


def test_the_card_says_when_the_lower_level_wins_a_tie(hub, ana, bo):
    hub.patch("ties-to-lower")
    hub.post(f"players/{bo.id}/awards", {"levels": 1})
    assert "The lower level wins the tie" in outcome(hub, [ana], [bo], TIE | {"b": {"blue": 1}})
    assert "lower level" not in outcome(hub, [ana], [bo], WIN)


@pytest.mark.parametrize(
    ("template", "route"),
    [
        ("refill", "players/1/refill"),
        ("class-change", "players/1/class"),
        ("trading", "trades"),
        ("teams", "teams"),
    ],
)
def test_a_sheet_offers_an_action_once_a_patch_allows_it(hub, ana, bo, template, route):
    assert actions(hub, ana) == ["players/1/awards"]
    hub.patch(template)
    assert actions(hub, ana) == [route, "players/1/awards"]


def test_those_out_of_chips_come_first_once_there_are_refills(hub, ana, bo):
    def order():
        return re.findall(r'data-name="(.*?)"', hub.client.get("/desk").text)

    hub.post(f"players/{bo.id}/awards", {"chips": -5})
    assert order() == ["Ana", "Bo"]
    hub.patch("refill")
    assert order() == ["Bo", "Ana"]


def test_names_and_house_rules_stay_text(hub):
    player = hub.player("thief", name='<i>"Al"')
    rule = {"template": "house-rule", "text": "<i>Sing</i> for a chip."}
    hub.post("patches", {"title": "Songs", "changes": [rule]})
    assert "House rule <i>Sing</i> for a chip." in words(sheet(hub, player))
    assert '<i>"Al"' in words(hub.client.get("/desk").text)
    assert '<i>"Al"' in words(preview(hub, [player], [])["entry"])


@pytest.mark.parametrize("path", ["/desk", "/enter-duel"])
def test_the_pages_are_for_moderators_and_say_what_to_do_when_empty(hub, path):
    assert hub.app.test_client().get(path).status_code == 302
    assert "Add player" in hub.client.get(path).text


def test_the_desk_resumes_play_after_a_pause_or_the_patch_that_it_shows(hub):
    def resumes():
        found = re.findall(r'game/resume" data-body="(.*?)"', hub.client.get("/desk").text)
        return [html.unescape(it) for it in found]

    assert resumes() == []
    hub.post("game/pause")
    assert resumes() == ['{"patch": 0}']
    hub.patch("rainbow", resume=False)
    assert resumes() == ['{"patch": 1}']
