from tests.games.rulecraft.poll.phones import phone


def test_a_phone_has_one_answer_and_can_change_it(hub):
    one, other = phone(hub), phone(hub)
    for client, mood in ((one, 1), (one, 5), (one, 5), (other, 3)):
        assert client.post("/poll", json={"mood": mood}).status_code == 200
    for mood in (0, 6, "5", True, None):
        assert one.post("/poll", json={"mood": mood}).status_code == 422
    hub.post("game/end")
    hub.restart()
    poll = hub.get("games/1/export.json")["debrief"]["poll"]
    assert (poll["answers"], poll["happy"]) == (2, 1)
    assert [it["answers"] for it in poll["moods"]] == [1, 0, 1, 0, 0]


def test_the_poll_opens_with_the_game_and_cannot_flood_the_log(new_hub):
    client = phone(new_hub)
    assert client.post("/poll", json={"mood": 5}).status_code == 409
    new_hub.post("game/start")
    replies = [client.post("/poll", json={"mood": 1 + n % 2}).status_code for n in range(21)]
    assert replies == [200] * 20 + [429]
