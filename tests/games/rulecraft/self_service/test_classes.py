from tests.support.phones import Phone, begin, words


def change(klass, **more):
    return {"route": "class", "class": klass, **more}


def test_the_base_rules_show_and_allow_nothing(hub, ana, a, b):
    hub.post(f"players/{ana.id}/awards", {"chips": -5})
    assert [a.sees(it) for it in ("urgent", "services", "offers", "receipts")] == [""] * 4
    assert "No class is open" in a.get("/play/classes").text
    assert {
        a.is_denied(**change("thief")),
        a.is_denied("refill", chips=3),
        b.is_denied("offers/trade", to=a.id, gives={"red": 1}),
        a.is_denied("offers/team", to=b.id, members=[a.id, b.id]),
    } == {"not_in_rules"}
    assert "publish" not in a.post(**change("thief")).json["error"]


def test_a_phone_and_the_desk_share_one_allowance(hub, ana, bo, a, b):
    hub.patch("class-change", resume=False)
    assert a.sees("services") == "Change class…"
    assert "Change to fighter" not in words(a.get("/play/classes").text)
    a.asks(**change("wizard"))
    hub.post(f"players/{bo.id}/class", {"class": "wizard"})
    assert hub.sheet(ana)["class"] == "wizard"
    assert a.sees("services") == b.sees("services") == ""
    assert b.is_denied(**change("thief")) == "no_class_changes_left"
    assert hub.refusal(f"players/{ana.id}/class", {"class": "thief"})[0] == 409
    assert "Ana changed class to wizard." in words(hub.client.get("/log").text)


def test_a_second_tap_spends_no_second_change(hub, ana, a):
    hub.patch("class-change", 2)
    a.asks(**change("wizard"))
    assert a.is_denied(**change("wizard")) == "same_class"
    assert a.is_denied(**change("dragon")) == "no_such_class"


def test_no_change_in_a_duel_or_after_the_bell(hub, ana, bo, a, b, wizard, w):
    hub.patch("class-change")
    begin(a, b)
    table = hub.table()
    table.seat(wizard, hub.player("thief"))
    for phone in (a, w):
        assert phone.sees("services") == ""
        assert phone.is_denied(**change("thief")) == "player_in_duel"
    hub.post("game/end")
    hub.wait(200)
    assert a.sees("services") == ""
    assert a.is_denied(**change("thief")) == "game_ended"


def test_a_new_class_is_open_at_once_with_no_rule_for_changes(hub, ana, bo, a):
    hub.post(f"players/{ana.id}/awards", {"levels": 2})
    hub.patch("new-class", resume=False)
    assert a.sees("urgent") == "Join the new class, paladin?"
    assert "Change to wizard" not in words(a.get("/play/classes").text)
    assert a.is_denied(**change("wizard")) == "not_in_rules"
    a.asks(**change("paladin", free=True))
    assert (hub.sheet(ana)["class"], hub.sheet(ana)["level"]) == ("paladin", 3)
    assert a.sees("urgent") == ""
    assert 'value="paladin"' in hub.client.get(f"/desk/{bo.id}").json["parts"]["sheet"]
    hub.post(f"players/{bo.id}/class", {"class": "paladin"})
    assert Phone(hub).submit("join", name="Cy", **{"class": "paladin"}).status_code == 303
    assert [it["class"] for it in hub.get("players")] == ["paladin"] * 3


def test_joining_a_new_class_is_free_only_once(hub, ana, bo, a):
    hub.patch("new-class")
    hub.patch("class-change")
    a.asks(**change("paladin", free=True))
    a.asks(**change("fighter"))
    hub.post(f"duels/{hub.beat(ana, bo)['id']}/void")  # A recount must not forget it.
    hub.restart()
    assert a.is_denied(**change("paladin", free=True)) == "no_class_changes_left"


def test_a_new_class_closes_and_a_late_tap_spends_nothing(hub, a, b):
    hub.patch("new-class")
    hub.wait(599)
    hub.patch("class-change")
    assert "paladin" in a.sees("urgent")
    hub.wait(1)
    assert a.sees("urgent") == ""
    assert a.is_denied(**change("paladin", free=True)) == "stale"
    a.asks(**change("paladin"))
    assert a.sees("services") == ""
