"""Searching the templates in players' words. The queries are model-written."""

import re
import tomllib
from pathlib import Path

import pytest

from hub.games.rulecraft.patching import views
from hub.games.rulecraft.patching.catalogue import STARTERS, TEMPLATES, WISHES
from hub.games.rulecraft.patching.changes import Change, resolve
from hub.games.rulecraft.patching.reading import ANY_CLASS
from hub.games.rulecraft.patching.search import search
from hub.games.rulecraft.patching.template_list import templates_in_use
from hub.games.rulecraft.patching.vocabulary import answers, last_resorts, vocabularies
from hub.games.rulecraft.rules.ruleset import BASE_RULES

TEXTS = views.texts_of(views.templates())
QUERIES = {
    "Thieves suck": "thief-blues steal-a-win pickpocket-wins",
    "I want to give some of my chips to my friend": "trading",
    "Everyone bids one": "rainbow",
    "I'm broke": "refill basic-income consolation",
    "fighters are OP": "rage-cap rage-cooldown",
    "wizzards r trash lol": "double-illusion illusion-any-color",
    "nerf wizards pls": "illusion-cap",
    "buff theif": "thief-blues steal-a-win pickpocket-wins",
    "someone keeps stealing my stuff": "pickpocket-take pickpocket-immunity",
    "i got no chips left what do i do": "refill basic-income",
    "lost 6 in a row this is rigged": "pity consolation underdog",
    "Maya wins every single time": "streak-breaker bounty underdog",
    "this game is so boring": "dice-bonus critical-hit happy-hour jackpot quest-classes",
    "can we get some rng": "dice-bonus critical-hit",
    "leveling takes forever": "wins-per-level happy-hour repeat-names level-for-sale upset-credit",
    "the level 5 guy keeps picking on me": "no-bullying underdog",
    "I joined late and can't catch up": "underdog upset-credit half-level level-bonus-cap",
    "i wanna play with my friends": "teams guilds",
    "can we make a clan": "guilds",
    "I hate my class": "class-change",
    "let me be a necromancer": "new-class",
    "nothing to spend my money on": "shop-sword shop-potion level-for-sale",
    "whales just go all in and win": "max-bid wealth-tax",
    "two kids keep dueling each other over and over": "rematch-cooldown",
    "we keep getting draws": "ties-to-lower",
    "i won and barely got anything": "winner-takes-all",
    "give us a dragon to fight": "raid-boss",
    "can i give chips to my friend": "trading",
    "red is the only colour that matters": "color-triangle rainbow rage-cap",
    "add gambling": "jackpot",
    "we need missions or achievements": "quest-classes",
    "double xp weekend": "happy-hour",
    "i want payback on jordan": "revenge",
    "my captain hogs all the loot": "team-loot",
    "rage spam is so annoying": "rage-cooldown rage-cap",
    "give me an ultimate ability": "second-wind",
    "ppl challenge nonstop with no risk": "entry-fee rematch-cooldown",
    "eat the rich": "wealth-tax",
    "warriors are underpowered": "pickpocket-immunity",
    "potoins and powerups": "shop-potion",
    "I'm on a roll and get nothing for it": "hot-streak",
    "nobody can beat the mages": "illusion-cap",
    "wizards are cracked, tone them down": "illusion-cap",
    "mages win every single time": "illusion-cap",
    "illusions are way too good": "illusion-cap",
    "thieves get away with everything": "pickpocket-take pickpocket-immunity",
    "pickpocketing is overpowered": "pickpocket-take pickpocket-immunity",
    "nobody can beat a fighter": "rage-cap rage-cooldown",
    "red chips count double and that's unfair": "rage-cap rage-cooldown",
    "being a wizard is pointless": "double-illusion illusion-any-color",
    "make thieves less annoying": "pickpocket-take pickpocket-immunity",
    "he keeps challenging me over and over": "rematch-cooldown no-bullying",
    "stop people playing their best friend again and again": "rematch-cooldown",
    "there should be a wait before you fight the same person": "rematch-cooldown",
    "wizards have it too easy": "illusion-cap",
    "conjuring chips out of thin air is cheating": "illusion-cap",
    "my magic never does anything": "double-illusion illusion-any-color",
    "thieves are ruining every duel": "pickpocket-take pickpocket-immunity",
    "stealing is way too strong": "pickpocket-take pickpocket-immunity",
    "warriors steamroll everybody": "rage-cap rage-cooldown",
    "fighters shouldn't be so powerful": "rage-cap rage-cooldown",
    "wizards aren't strong enough": "double-illusion illusion-any-color",
    "I can never win against wizards": "illusion-cap",
    "those two just duel each other back to back": "rematch-cooldown",
    "people are win trading with their buddy": "rematch-cooldown",
    "no instant rematches please": "rematch-cooldown",
}
HELP_THIEVES = {"thief-blues", "steal-a-win", "pickpocket-wins"}
CURB_THIEVES = {"pickpocket-take", "pickpocket-immunity"}
CURB_FIGHTERS = {"rage-cap", "rage-cooldown"}


@pytest.mark.parametrize("query", QUERIES)
def test_a_fitting_template_is_in_the_top_three(query):
    assert {*search(query, TEXTS)[:3]} & {*QUERIES[query].split()}


@pytest.mark.parametrize(("kind", "most_missed"), [("tuned", 0), ("untuned", 9)])
def test_complaints_in_slang_and_whole_sentences(kind, most_missed):
    cases = tomllib.loads(Path(__file__).with_name("complaints.toml").read_text("utf-8"))[kind]
    missed = [it for it in cases if not {*search(it, TEXTS)[:3]} & {*cases[it].split()}]
    assert len(missed) <= most_missed, missed


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("she has like 37 chips", "wealth-tax"),
        ("u get every few mins", "basic-income"),
        ("something is off about the chips", "refill"),
    ],
)
def test_fillers_numbers_and_shorthand_are_read_and_a_bare_topic_finds_something(query, first):
    assert search(query, TEXTS)[0] == first


def test_each_template_is_found_by_its_wish_and_first_by_its_id():
    assert [it for it, wish in WISHES.items() if it not in search(wish, TEXTS)[:3]] == []
    assert [it for it in TEMPLATES if search(it, TEXTS)[0] != it] == []


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("thieves suck", HELP_THIEVES),
        ("thieves never win", HELP_THIEVES),
        ("thieves aren't any good", HELP_THIEVES),
        ("thieves are too good", CURB_THIEVES),
        ("I always lose to theives", CURB_THIEVES),
        ("fighters always beat thieves", HELP_THIEVES | CURB_FIGHTERS),
        ("thieves cannot keep up with fighters", HELP_THIEVES | CURB_FIGHTERS),
        ("nerf fighters, buff thieves", HELP_THIEVES | CURB_FIGHTERS),
        ("fighters are OP and thieves are OP", {"pickpocket-take"} | CURB_FIGHTERS),
        ("make thieves stronger", HELP_THIEVES),
        ("thieves should win more", HELP_THIEVES),
        ("make thieves less powerful", CURB_THIEVES),
        ("thieves should not be so strong", CURB_THIEVES),
        ("we need to nerf thieves", CURB_THIEVES),
        ("thieves are mean and stealing is too good", CURB_THIEVES),
        ("no way, rage is too strong", CURB_FIGHTERS),
        ("fighters need to be weaker", CURB_FIGHTERS),
        ("no rematches", {"rematch-cooldown"}),
        ("vigilance", {"pickpocket-immunity"}),
        ("jackp", {"jackpot"}),
    ],
)
def test_nothing_is_found_that_would_make_it_worse(query, found):
    assert {*search(query, TEXTS)} == found


@pytest.mark.parametrize(
    "query",
    ["asdf qwerty", "the projector is blurry", "can I watch", "?!", "the", "香蕉", "a" * 2000],
)
def test_nonsense_finds_nothing(hub, query):
    assert hub.client.get("/api/v1/patch-templates", query_string={"q": query}).json == []


def test_the_vocabulary_covers_every_template_with_ideas_that_it_has():
    known = vocabularies()["en"]
    assert answers().keys() == TEMPLATES.keys()
    assert {it for each in last_resorts().values() for it in each} <= TEMPLATES.keys()
    ideas = {idea for it in known.ideas.values() for idea in it} - {"buff", "nerf"}
    verdicts = {f"{klass}-{it}" for klass in known.classes for it in ("weak", "strong")}
    used = {it.lstrip("!") for sets in answers().values() for it in " ".join(sets).split()}
    assert used - verdicts - {ANY_CLASS} == ideas
    assert [it for it, means in known.ideas.items() if {"weak", "strong"} <= {*means}] == []


def shown(hub, draft):
    page = hub.client.get(f"/drafts/{draft}").text
    return re.findall(r'data-template="([a-z-]+)" data-group="\w+" *>', page)


@pytest.mark.parametrize(
    ("complaint", "offered"),
    [("Fighters are OP", ["rage-cap", "rage-cooldown"]), ("It is cold in here", ["house-rule"])],
)
def test_a_draft_opens_with_the_best_answers_to_its_complaint(hub, complaint, offered):
    hub.post("complaints", {"text": complaint})
    hub.post("drafts")
    assert shown(hub, 1) == [*STARTERS]
    hub.post("complaints/1/link", {"draft": 1})
    assert shown(hub, 1) == offered


def test_what_is_in_force_or_in_the_draft_is_not_suggested(hub):
    hub.post("complaints", {"text": "Fighters are OP"})
    hub.post("patches", {"title": "Calm", "changes": [{"template": "rage-cap", "value": 3}]})
    draft = hub.post("drafts")["id"]
    hub.post("complaints/1/link", {"draft": draft})
    assert shown(hub, draft) == ["rage-cooldown"]
    hub.post(f"drafts/{draft}/changes", {"template": "rage-cooldown"})
    assert shown(hub, draft) == ["house-rule"]
    assert re.search('id="all-in-use" *>', hub.client.get(f"/drafts/{draft}").text)


def test_a_template_is_in_use_just_when_its_own_rules_are():
    assert templates_in_use(BASE_RULES) == []
    for it in (it.id for it in TEMPLATES.values() if it.build):
        changes = resolve(Change(template=it), BASE_RULES)
        assert templates_in_use(BASE_RULES.patched("", changes)) == [it]
