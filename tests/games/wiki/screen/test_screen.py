"""A card game's shared screen."""

from tests.support.card_phones import dealt


def test_anyone_may_watch_and_is_offered_no_move(hub):
    dealt(hub, "Ana", "Bo", "Cy", "<i>Di")
    page = hub.app.test_client().get("/wiki/1/screen").text.partition("<main")[2]
    assert all(name in page for name in ("Ana", "Bo", "Cy", "&lt;i&gt;Di"))
    assert "data-post" not in page


def test_only_a_game_that_exists_has_a_qr_code(hub):
    hub.post("wiki/games")
    assert hub.client.get("/wiki/1/qr.svg").mimetype == "image/svg+xml"
    assert hub.client.get("/wiki/2/qr.svg").status_code == 404
