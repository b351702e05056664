"""An alert stands until a moderator dismisses it, and its number is never given again."""


def raise_alert(hub, text):
    with hub.room.changing("hub"):
        hub.room.record(hub.room.alerts.new(text))
    return max(it["id"] for it in hub.get("alerts"))


def test_a_second_tap_on_dismiss_leaves_a_newer_alert_standing(hub):
    first = raise_alert(hub, "First.")
    assert hub.post(f"alerts/{first}/dismiss") == []
    raise_alert(hub, "Second.")
    assert hub.refusal(f"alerts/{first}/dismiss")[0] == 404
    assert hub.alerts == ["Second."]
