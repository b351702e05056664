import pytest

from tests.support.phones import Phone, begin, words


@pytest.fixture(autouse=True)
def teams_of_three(hub):
    hub.patch("teams", 3)


def ask(sender, recipient, *members, **more):
    ids = [it.id for it in members or (sender, recipient)]
    return sender.asks("offers/team", to=recipient.id, members=ids, **more)


def members(hub):
    return [it["members"] for it in hub.get("teams")]


def test_two_form_a_team_only_once_both_agree(hub, a, b, w):
    offer = ask(a, b, name="  <Owls> ")
    assert members(hub) == []
    assert "Ana wants to team up 45 s The team <Owls>" in b.sees("offers")
    assert w.sees("offers") == ""
    b.accepts(offer)
    assert hub.get("teams") == [{"id": 1, "members": [a.id, b.id], "name": "<Owls>"}]
    assert a.sees("receipts") == "You and Bo are now in one team."
    log = words(hub.client.get("/log").text)
    assert "Ana made offer 1, to Bo: a team of Ana and Bo." in log
    assert "Bo accepted offer 1." in log
    begin(a, w)
    b.do("join")


@pytest.mark.parametrize("invited", [True, False])
def test_a_third_is_invited_or_asks_and_a_fourth_finds_it_full(hub, a, b, w, thief, invited):
    b.accepts(ask(a, b))
    sender, recipient = (b, w) if invited else (w, b)
    recipient.accepts(ask(sender, recipient, a, b, w))
    assert members(hub) == [[a.id, b.id, w.id]]
    assert a.sees("services") == "Leave team"
    tam = Phone(hub, thief)
    assert "Nobody found" in tam.get("/play/team-mates").text
    assert tam.is_denied("offers/team", to=a.id, members=[a.id, b.id, w.id, tam.id]) == "team_full"


def test_the_others_stay_together_until_one_is_left(hub, a, b, w):
    hub.post("teams", {"members": [a.id, b.id, w.id], "name": "Owls"})
    a.asks("teams/1/leave")
    assert a.is_denied("teams/1/leave") == "not_in_team"
    hub.restart()
    assert members(hub) == [[b.id, w.id]]
    assert b.sees("receipts") == "Ana is no longer in your team."
    assert "Ana left team Owls." in words(hub.client.get("/log").text)
    b.asks("teams/1/leave")
    assert members(hub) == []
    assert w.sees("receipts") == "Your team has broken up."


def test_the_desk_has_the_same_two_moves(hub, a, b, w):
    hub.post("teams", {"members": [a.id, b.id]})
    assert "teams/1/join" in hub.client.get(f"/desk/{a.id}").json["parts"]["sheet"]
    hub.post("teams/1/join", {"player": w.id})
    assert hub.refusal("teams/1/join", {"player": w.id})[0] == 409
    assert "teams/1/leave" in hub.client.get(f"/desk/{a.id}").json["parts"]["sheet"]
    hub.post("teams/1/leave", {"player": b.id})
    assert members(hub) == [[a.id, w.id]]


def test_nobody_ends_up_with_team_mates_that_they_did_not_see(hub, a, b, w, thief):
    hub.patch("teams", 4)
    b.accepts(ask(a, b))
    offer = ask(a, w, a, b, w)
    hub.post("teams/1/join", {"player": thief.id})
    assert w.is_denied(f"offers/{offer}/accept") == "offer_off"
    hub.wait(0)
    assert "the team changed" in a.sees("receipts")
    assert w.is_denied("offers/team", to=b.id, members=[a.id, b.id, w.id]) == "stale"


def test_accepting_one_team_ends_the_other_offer(hub, a, b, w):
    first, second = ask(a, w), ask(b, w)
    w.accepts(second)
    assert w.is_denied(f"offers/{first}/accept") == "offer_off"
    assert members(hub) == [[b.id, w.id]]


def test_a_name_that_is_taken_meanwhile_ends_the_offer(hub, a, b, wizard, thief):
    ask(a, b, name="Owls")
    hub.post("teams", {"members": [wizard.id, thief.id], "name": "owls"})
    hub.wait(0)
    assert b.sees("offers") == ""


def test_a_team_that_grew_after_a_merge_outlasts_its_undoing(hub, a, b, w):
    double = hub.player("fighter", name="Anna")
    hub.post("teams", {"members": [double.id, b.id]})
    hub.post(f"players/{double.id}/merge", {"into": a.id})
    w.accepts(ask(a, w, a, b, w))
    hub.post(f"players/{double.id}/unmerge")
    assert members(hub) == [[a.id, b.id, w.id]]
    assert [it["team"] for it in hub.get("players")] == [1, 1, 1, None]


def test_names_stay_text(hub, b):
    plant = "'\"><zz>"
    odd = Phone(hub, hub.player("thief", name=plant))
    offer = ask(odd, b, name=plant)
    shown = [*b.open_stream()().values(), b.get("/play/way-back").text]
    b.accepts(offer)
    paths = ("/play", "/play/traders", "/play/team-mates", f"/play/trade/{odd.id}")
    shown += [b.get(it).text for it in paths] + [hub.client.get("/log").text]
    third = Phone(hub, hub.player("thief"))
    shown += [third.get(it).text for it in ("/play/team-mates", f"/play/team/{b.id}")]
    assert "<zz" not in "".join(shown)
    assert "&amp;lt;" not in "".join(shown)
    assert plant in b.sees("receipts")
