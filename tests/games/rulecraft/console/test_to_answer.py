"""One moderator judges complaints and patches without leaving the console."""

import re

from tests.games.rulecraft.feedback.test_feedback import Phone


def listed(hub):
    return re.findall(r'<p dir="auto">(.*?)</p>', hub.client.get("/console").text)


def test_the_longest_waiting_come_first_and_the_rest_are_counted(hub):
    hub.post("complaints", {"text": "Spoken"})
    for text in ("<b>One</b>", "Two", "Three", "Four"):
        assert Phone(hub).send(text).status_code == 201
    assert listed(hub) == ["&lt;b&gt;One&lt;/b&gt;", "Two", "Three", "Spoken"]
    assert "1 more to answer" in hub.client.get("/console").text
    hub.post("complaints/2/reject")
    assert listed(hub) == ["Two", "Three", "Four", "Spoken"]


def test_a_complaint_gives_way_to_its_draft_and_returns_if_that_is_discarded(hub):
    hub.post("complaints", {"text": "Wizards always win"})
    draft = hub.post("complaints/1/answer")["draft"]
    assert listed(hub) == []
    assert f'href="/drafts/{draft}"' in hub.client.get("/console").text
    hub.post(f"drafts/{draft}/discard")
    assert listed(hub) == ["Wizards always win"]
