"""Two tables that differ only in hidden roles look the same from everywhere."""

import re
from contextlib import closing

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hub.games.wiki.rules.cards import CARDS, CAST
from tests.support.bench import Bench

BADGES = [f"04:0B:00:{n:02X}" for n in range(7)]
ROLE_CARDS = {f"04:0C:00:{n:02X}": role for n, role in enumerate(CAST)}
DECK = {f"04:0D:00:{n:02X}": card for n, card in enumerate([*CARDS, *["block"] * 9])}
REFEREE = "04:0E:00:00"
PAGES = ("/", "/kit", "/kit.csv", "/wiki", "/wiki/1/screen", "/wiki/table/t1", "/console", "/log")
ROUTES = ("tables", "tags", "kit", "alerts", "readiness", "wiki/tables", "wiki/games")


def everything_shown(role_cards, taps):
    """What is shown up to the first elimination, which rightly shows a role."""
    hub = Bench()
    with closing(hub.log):
        tags = [{"uid": uid, "kind": "badge"} for uid in BADGES]
        tags += [
            {"uid": uid, "kind": "card", "card": it} for uid, it in (ROLE_CARDS | DECK).items()
        ]
        hub.post("tags", {"tags": [*tags, {"uid": REFEREE, "kind": "referee"}]})
        node = hub.table()
        hub.post("wiki/tables/t1/assign")
        seating = [uid for pair in zip(BADGES, role_cards, strict=False) for uid in pair]
        shown = []
        for tap in [*seating, BADGES[0], *taps]:
            if tap == "wait":
                node.wait(20)
            else:  # A number is that seat's own role card, tapped at the wrong time.
                node.show("a", role_cards[tap] if isinstance(tap, int) else tap)
            if any(it.get("out") for it in hub.get("wiki/games")[0]["seats"]):
                return shown
            shown += [node.lights["trays"], hub.client.get("/wiki/table/t1").text]
            shown += [hub.get(route) for route in ROUTES]
        for page in PAGES:
            reply = hub.client.get(page)
            assert reply.status_code == 200, page
            shown.append(re.sub(r'(csrf.token" \w+|data-game)="[^"]*', "", reply.text))
        return shown


@st.composite
def two_deals(draw):
    founder, *hidden = [*ROLE_CARDS][: draw(st.integers(4, 7))]
    seat = draw(st.integers(0, len(hidden)))
    deals = draw(st.permutations(hidden)), draw(st.permutations(hidden))
    return [[*it[:seat], founder, *it[seat:]] for it in deals]


TAPS = st.sampled_from([*BADGES * 4, *DECK, "wait", "wait", 0, 1, 2, 3])


@settings(max_examples=6, phases=[Phase.generate])  # Shrinking whole games takes minutes.
@given(two_deals(), st.lists(TAPS, min_size=20, max_size=40))
def test_hidden_roles_change_no_light_page_or_reply(deals, taps):
    assert everything_shown(deals[0], taps) == everything_shown(deals[1], taps)


def test_nor_does_undoing_the_seats_or_a_wrong_deal_say_what_was_tapped():
    founder, rogue, vandal, other_vandal, admin, *_ = ROLE_CARDS
    undoing = [REFEREE] * 4
    assert everything_shown([admin, rogue, vandal, other_vandal], undoing) == everything_shown(
        [vandal, admin, rogue, founder], undoing
    )


def test_a_role_card_that_is_not_enrolled_is_not_remembered():
    assert everything_shown(["04:0F:00:01"], []) == everything_shown(["04:0F:00:02"], [])


def test_the_comparison_does_see_a_role_that_is_shown():
    uids = [*ROLE_CARDS][:4]
    assert everything_shown(uids, []) != everything_shown(uids[::-1], [])
