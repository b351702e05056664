"""Our own stored words are shown in the reader's language, and typed ones as they are."""

import pytest

from hub.games.rulecraft.rules.stock import patch_title, roll_back_title, term_label
from hub.words import speaking
from tests.words.test_pseudo_language import PSEUDO, widened


@pytest.mark.parametrize(
    ("show", "ours", "typed"),
    [
        (patch_title, "The base game", "The best game"),
        (patch_title, "New rules", "100% new rules"),
        (patch_title, "Back to the base game", "Rage"),
        (patch_title, "Back to patch 12", "Back to patch 12, at last"),
        (term_label, "level", "Cancel"),
        (term_label, "Rage", "Fury"),
        (term_label, "Edge", "%(name)s"),
    ],
)
def test_only_our_own_words_are_translated(show, ours, typed):
    assert show(ours) == ours
    with speaking(PSEUDO):
        assert (show(ours), show(typed)) == (widened(ours), typed)


def test_what_is_stored_does_not_depend_on_the_writer(hub):
    hub.patch("underdog")
    with speaking(PSEUDO):
        hub.post("drafts")
        hub.post("rulesets/0/restore")
        assert roll_back_title(3) == "Back to patch 3"
    assert hub.get("drafts/1")["title"] == "New rules"
    assert hub.get("rules")["title"] == "Back to the base game"
