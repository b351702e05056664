"""The log's sentences for duels, and for the challenges that lead to them by phone."""

from typing import assert_never

from markupsafe import Markup

from hub.core.tables.sides import OTHER
from hub.games.rulecraft.activity.names import named
from hub.games.rulecraft.activity.ruling_sentences import with_rulings
from hub.games.rulecraft.duels.events import (
    DuelAmended,
    DuelEvent,
    DuelFlagged,
    DuelPlayed,
    DuelReleased,
    DuelRestored,
    DuelReviewed,
    DuelVoided,
)
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import events
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.stock import rule_name
from hub.web.languages import isolated, marked_up
from hub.words import N_


def of_duel(game: Game, actor: Markup, event: DuelEvent, by_phone: bool) -> Markup:
    match event:
        case DuelPlayed(duel, outcome) if by_phone:
            # Whoever moved last is the actor, but did not choose what was recorded.
            return marked_up(
                '%(actor)s made the last move of <a href="/duels/%(duel)s">duel %(duel)s</a>, '
                "by phone: %(result)s.",
                actor=actor,
                duel=duel,
                result=_result(game, outcome),
            )
        case DuelPlayed(duel, outcome, held=held) if held:
            return marked_up(
                '%(actor)s sent in the held <a href="/duels/%(duel)s">duel %(duel)s</a>: '
                "%(result)s.",
                actor=actor,
                duel=duel,
                result=_result(game, outcome),
            )
        case DuelPlayed(duel, outcome):
            return marked_up(
                '%(actor)s recorded <a href="/duels/%(duel)s">duel %(duel)s</a>: %(result)s.',
                actor=actor,
                duel=duel,
                result=_result(game, outcome),
            )
        case DuelAmended(duel, outcome, chips_moved=False):
            return marked_up(
                '%(actor)s amended only the record of <a href="/duels/%(duel)s">duel %(duel)s</a>: '
                "%(result)s.",
                actor=actor,
                duel=duel,
                result=_result(game, outcome),
            )
        case DuelAmended(duel, outcome):
            return marked_up(
                '%(actor)s amended <a href="/duels/%(duel)s">duel %(duel)s</a>: %(result)s.',
                actor=actor,
                duel=duel,
                result=_result(game, outcome),
            )
        case DuelFlagged(duel, flag):
            return marked_up(
                '%(actor)s flagged <a href="/duels/%(duel)s">duel %(duel)s</a>: “%(flag)s”.',
                actor=actor,
                duel=duel,
                flag=isolated(str(flag).rstrip(".")),
            )
        case DuelVoided(duel, chips_moved=False):
            return marked_up(
                '%(actor)s voided only the record of <a href="/duels/%(duel)s">duel %(duel)s</a>.',
                actor=actor,
                duel=duel,
            )
        case DuelVoided(duel):
            return marked_up(
                '%(actor)s voided <a href="/duels/%(duel)s">duel %(duel)s</a>.',
                actor=actor,
                duel=duel,
            )
        case DuelRestored(duel):
            return marked_up(
                '%(actor)s restored <a href="/duels/%(duel)s">duel %(duel)s</a>.',
                actor=actor,
                duel=duel,
            )
        case DuelReleased(duel):
            return marked_up(
                '%(actor)s accepted the held <a href="/duels/%(duel)s">duel %(duel)s</a>.',
                actor=actor,
                duel=duel,
            )
        case DuelReviewed(duel):
            return marked_up(
                '%(actor)s let the flagged <a href="/duels/%(duel)s">duel %(duel)s</a> stand.',
                actor=actor,
                duel=duel,
            )
        case _:
            assert_never(event)


def _result(game: Game, outcome: Outcome) -> Markup:
    return with_rulings(game, outcome, _score(game, outcome))


def _score(game: Game, outcome: Outcome) -> Markup:
    first, scores = outcome.winner or "a", outcome.rounds[-1].scores
    one, other = (
        named(game, *(it.id for it in outcome.sides[side])) for side in (first, OTHER[first])
    )
    values = {"one": one, "other": other, "score": scores[first], "against": scores[OTHER[first]]}
    if outcome.winner and not outcome.declared and (rule := outcome.rounds[-1].decided_by):
        by = isolated(rule_name(rule))
        return marked_up("%(one)s beat %(other)s outright, by %(rule)s", rule=by, **values)
    if outcome.winner:
        return marked_up("%(one)s beat %(other)s, %(score)s to %(against)s", **values)
    return marked_up("%(one)s drew with %(other)s, %(score)s to %(against)s", **values)


def of_challenge(game: Game, actor: Markup, event: events.ChallengeEvent) -> Markup:
    """No chip is named until the duel is recorded, since moderators play."""
    opponent = named(game, event.opponent) if isinstance(event, events.ChallengeMade) else ""
    return marked_up(_step(event), actor=actor, challenge=event.id, opponent=opponent)


def _step(event: events.ChallengeEvent) -> str:
    match event:
        case events.ChallengeMade():
            return N_("%(actor)s made challenge %(challenge)s, to %(opponent)s.")
        case events.ChallengeAccepted():
            return N_("%(actor)s accepted challenge %(challenge)s.")
        case events.ChallengeJoined():
            return N_("%(actor)s joined a side in challenge %(challenge)s.")
        case events.ChallengePickpocketed():
            return N_("%(actor)s pickpocketed challenge %(challenge)s.")
        case events.ChallengeBid():
            return N_("%(actor)s bid in challenge %(challenge)s.")
        case events.ChallengeRevealed():
            return N_("%(actor)s brought challenge %(challenge)s to its reveal.")
        case events.ChallengeIllusion():
            return N_("%(actor)s cast an illusion in challenge %(challenge)s.")
        case events.ChallengeHandKept():
            return N_("%(actor)s kept their hand in challenge %(challenge)s.")
        case events.ChallengeTied():
            return N_("%(actor)s ended a round of challenge %(challenge)s in a tie.")
        case events.ChallengeConceding():
            return N_("%(actor)s offered to concede challenge %(challenge)s.")
        case events.ChallengeBidReturned():
            return N_("%(actor)s took chips that a bid in challenge %(challenge)s needed.")
        case events.ChallengeDecided():
            return N_("%(actor)s brought challenge %(challenge)s to the picking of its chips.")
        case events.ChallengePicked():
            return N_("%(actor)s picked from the pool of challenge %(challenge)s.")
        case events.ChallengeSettled():
            return N_("%(actor)s finished challenge %(challenge)s.")
        case events.ChallengeDropped(why=why):
            return _dropped(why)
        case _:
            assert_never(event)


def _dropped(why: events.Why) -> str:
    match why:
        case "rule":
            return N_("%(actor)s dropped challenge %(challenge)s: a rule refused it.")
        case "refused":
            return N_("%(actor)s dropped challenge %(challenge)s: refused.")
        case "withdrawn":
            return N_("%(actor)s dropped challenge %(challenge)s: withdrawn.")
        case "unanswered":
            return N_("%(actor)s dropped challenge %(challenge)s: unanswered.")
        case "frozen":
            return N_("%(actor)s dropped challenge %(challenge)s: play was frozen.")
        case "emergency":
            return N_("%(actor)s dropped challenge %(challenge)s: an emergency patch came.")
        case "bell":
            return N_("%(actor)s dropped challenge %(challenge)s: the game ended.")
        case "left":
            return N_("%(actor)s dropped challenge %(challenge)s: a player left.")
        case "no-chips":
            return N_("%(actor)s dropped challenge %(challenge)s: a player's chips were gone.")
        case "no-bid":
            return N_("%(actor)s dropped challenge %(challenge)s: a bid never came.")
        case _:
            assert_never(why)
