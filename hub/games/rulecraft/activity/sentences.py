"""The log's events in words.

An event with no sentence here shows only its kind. Some hold a secret bid, and moderators play.
"""

import re
from collections.abc import Iterable

from markupsafe import Markup

from hub.core.alerts.events import AlertDismissed, AlertRaised
from hub.core.log.log import Entry
from hub.core.people.events import (
    BadgeGiven,
    BadgeTaken,
    PhoneLinked,
    PhonesUnlinked,
    PlayerExpected,
    Renamed,
    StruckOff,
)
from hub.core.tables.sides import OTHER
from hub.games.rulecraft.balance.events import BalanceHidden
from hub.games.rulecraft.check_in import events as people
from hub.games.rulecraft.desk.events import (
    Awarded,
    ChipsTraded,
    ClassChanged,
    Refilled,
    RewardsHandedOver,
    TeamDisbanded,
    TeamFormed,
)
from hub.games.rulecraft.desk.views import things
from hub.games.rulecraft.duels.events import (
    DuelAmended,
    DuelFlagged,
    DuelPlayed,
    DuelReleased,
    DuelRestored,
    DuelReviewed,
    DuelVoided,
)
from hub.games.rulecraft.feedback import complaints
from hub.games.rulecraft.forecast.events import ForecastKept
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import drafts
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.phones import challenges
from hub.games.rulecraft.play.events import GameEnded, GameResumed, GameStarted, TimingsSet
from hub.games.rulecraft.poll.events import PollAnswered
from hub.games.rulecraft.rules.duel import Outcome
from hub.words import count

PHONE = re.compile(r"player (\d+)")
ACTORS = {"moderator": "A moderator", "player": "A player", "hub": "The hub", "clock": "The clock"}
MOVES: dict[type, str] = {
    challenges.ChallengeAccepted: "accepted {}",
    challenges.ChallengeJoined: "joined a side in {}",
    challenges.ChallengePickpocketed: "pickpocketed {}",
    challenges.ChallengeBid: "bid in {}",
    challenges.ChallengeRevealed: "brought {} to its reveal",
    challenges.ChallengeIllusion: "cast an illusion in {}",
    challenges.ChallengeHandKept: "kept their hand in {}",
    challenges.ChallengeTied: "ended a round of {} in a tie",
    challenges.ChallengeConceding: "offered to concede {}",
    challenges.ChallengeSettled: "finished {}",
}
DROPPED = {
    "frozen": "play was frozen",
    "emergency": "an emergency patch came",
    "bell": "the game ended",
    "left": "a player left",
    "no-bid": "a bid never came",
}


def sentence(game: Game, entry: Entry) -> Markup:
    actor = _actor(game, entry.actor)
    if isinstance(entry.event, DuelPlayed) and PHONE.fullmatch(entry.actor):
        # Whoever moved last is the actor, but did not choose what was recorded.
        played = _duel(entry.event.id), _result(game, entry.event.outcome)
        return _say("<b><bdi>{}</bdi></b> made the last move of {}, by phone: {}.", actor, *played)
    for teller in (_of_play, _of_phones, _of_the_desk, _of_people, _of_rules, _of_feedback):
        if deed := teller(game, entry.event):
            return Markup("<b><bdi>{}</bdi></b> {}.").format(actor, deed)
    kind = re.sub(r"(?<=.)([A-Z])", r" \1", type(entry.event).__name__).lower()
    return Markup("<b><bdi>{}</bdi></b>: {}.").format(actor, kind)


def _actor(game: Game, actor: str) -> str:
    if phone := PHONE.fullmatch(actor):
        return _name(game, int(phone[1]))
    return ACTORS.get(actor) or actor[:1].upper() + actor[1:]


def _of_play(game: Game, event: object) -> str | None:
    match event:
        case GameStarted():
            return "started the game"
        case GameResumed():
            return "resumed play"
        case GameEnded():
            return "ended the game"
        case TimingsSet(timings):
            return f"set the timings, with a game of {timings.game / 60:g} min"
        case DuelPlayed(id=duel, outcome=outcome, held=held):
            verb = "sent in the held" if held else "recorded"
            return _say("{} {}: {}", verb, _duel(duel), _result(game, outcome))
        case DuelAmended(duel, outcome):
            return _say("amended {}: {}", _duel(duel), _result(game, outcome))
        case DuelFlagged(duel, flag):
            return _say("flagged {}: {}", _duel(duel), _quote(str(flag).rstrip(".")))
        case DuelVoided(duel):
            return _say("voided {}", _duel(duel))
        case DuelRestored(duel):
            return _say("restored {}", _duel(duel))
        case DuelReleased(duel):
            return _say("accepted the held {}", _duel(duel))
        case DuelReviewed(duel):
            return _say("let the flagged {} stand", _duel(duel))
        case AlertRaised(number, text):
            return _say("raised alert {}: {}", number, _quote(str(text).rstrip(".")))
        case AlertDismissed(number):
            return f"dismissed alert {number}"
    return None


def _of_phones(game: Game, event: object) -> str | None:
    """No chip is named until the duel is recorded."""
    match event:
        case challenges.ChallengeMade(number, _, opponent):
            return _say("made challenge {}, to {}", number, _name(game, opponent))
        case challenges.ChallengeDropped(number, why):
            return f"dropped challenge {number}: {DROPPED.get(why, why)}"
        case _ if isinstance(event, challenges.ChallengeEvent) and type(event) in MOVES:
            return MOVES[type(event)].format(f"challenge {event.id}")
    return None


def _of_the_desk(game: Game, event: object) -> str | None:
    match event:
        case RewardsHandedOver(player, chips, stickers):
            moves = {"handed {} to {}": things(chips, stickers)}
            moves["took {} back from {}"] = things(-chips, -stickers)
            return _and(_say(how, what, _name(game, player)) for how, what in moves.items() if what)
        case Awarded(player, chips, levels, note):
            numbers = {"chip": chips, "level": levels}
            what = _and(
                f"{'minus ' * (n < 0)}{count(abs(n), it)}" for it, n in numbers.items() if n
            )
            why = note and _say(": {}", _quote(note))
            return _say("awarded {} {}{}", _name(game, player), what, why)
        case Refilled(player, chips):
            return _say("refilled {} with {}", _name(game, player), count(chips, "chip"))
        case ChipsTraded(a, b, a_gives, b_gives):
            first = _name(game, a), count(a_gives, "chip")
            return _say("recorded a trade: {} gave {}, and {} {}", *first, _name(game, b), b_gives)
        case ClassChanged(player, klass):
            return _say("changed the class of {} to {}", _name(game, player), klass)
        case TeamFormed(_, members):
            return _say("registered {} as a team", _names(game, members))
        case TeamDisbanded(team):
            return _say("disbanded the team of {}", _names(game, game.teams.get(team, ())))
    return None


def _of_people(game: Game, event: object) -> str | None:
    match event:
        case people.PlayerJoined(id=player, klass=klass, is_boss=boss):
            return _say("checked in {}, a {}", _name(game, player), "raid boss" if boss else klass)
        case BadgeGiven(player, uid):
            return _say("gave badge {} to {}", uid, _name(game, player))
        case BadgeTaken(uid):
            return f"took badge {uid} out of play"
        case PlayerExpected(_, name):
            return _say("put {} on the roster", _quote(name))
        case StruckOff(player):
            return f"struck number {player} off the roster"
        case Renamed(player, name):
            return _say("named player {} {}", player, _quote(name))
        case people.Recast(player, klass, _, moderator):
            aside = " and a moderator" if moderator else ""
            return _say("mended the check-in of {}, a {}{}", _name(game, player), klass, aside)
        case people.PlayerLeft(player):
            return _say("marked {} as gone", _name(game, player))
        case people.PlayerReturned(player):
            return _say("marked {} as back", _name(game, player))
        case PhoneLinked(player):
            return _say("linked a phone to {}", _name(game, player))
        case PhonesUnlinked(player):
            return _say("signed out the phones of {}", _name(game, player))
    return None


def _of_rules(game: Game, event: object) -> str | None:
    match event:
        case RulesPublished(ruleset) if not ruleset.number:
            return "opened the game, on the base rules"
        case RulesPublished(ruleset):
            return _say("published patch {}, {}", ruleset.number, _quote(ruleset.title))
        case drafts.DraftOpened(draft, title):
            return _say("opened draft {}, {}", draft, _quote(title))
        case drafts.DraftEdited(draft):
            return f"edited draft {draft}"
        case drafts.DraftDiscarded(draft):
            return f"discarded draft {draft}"
        case drafts.DraftRestored(draft):
            return f"brought back draft {draft}"
        case ForecastKept(draft):
            return f"finished for draft {draft}"
        case BalanceHidden(hidden):
            return "hid the balance until the debrief" if hidden else "showed the balance again"
    return None


def _of_feedback(game: Game, event: object) -> str | None:
    match event:
        case complaints.ComplaintMade(number, text):
            return _say("made complaint {}: {}", number, _quote(text))
        case complaints.ComplaintUpvoted(number):
            return f"agreed with complaint {number}"
        case complaints.ComplaintJudged(number, status):
            return f"marked complaint {number} as {status}"
        case complaints.ComplaintLinked(number, None, None):
            return f"unlinked complaint {number}"
        case complaints.ComplaintLinked(number, draft, patch):
            answer = f"patch {patch}" if draft is None else f"draft {draft}"
            return f"linked complaint {number} to {answer}"
        case PollAnswered():
            return "answered the poll"
    return None


def _result(game: Game, outcome: Outcome) -> Markup:
    first = outcome.winner or "a"
    sides = first, OTHER[first]
    one, other = (_names(game, [it.id for it in outcome.sides[side]]) for side in sides)
    scores = (outcome.rounds[-1].scores[side] for side in sides)
    verb = "beat" if outcome.winner else "drew with"
    return _say("{} {} {}, {} to {}", one, verb, other, *scores)


def _say(pattern: str, *values: object) -> Markup:
    """Values are escaped, unless they came from here."""
    return Markup(pattern).format(*values)


def _and(parts: Iterable[str]) -> Markup:
    return Markup(" and ").join(parts)


def _duel(duel_id: int) -> Markup:
    return _say('<a href="/duels/{0}">duel {0}</a>', duel_id)


def _quote(text: str) -> Markup:
    return _say("“<bdi>{}</bdi>”", text)


def _name(game: Game, player: int) -> Markup:
    sheet = game.players.get(player)
    return _say(
        "<bdi>{}</bdi>", sheet.label if sheet else game.people.expected.get(player, "someone")
    )


def _names(game: Game, players: Iterable[int]) -> Markup:
    return _and(_name(game, it) for it in players)
