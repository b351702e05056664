"""A round by phone: bids, illusions and concessions, and what follows from them."""

from collections import Counter
from dataclasses import replace

from hub.core.tables.sides import SIDES, Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.duels.events import DuelPlayed
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import events, picking
from hub.games.rulecraft.phones.challenges import Challenge, Stage
from hub.games.rulecraft.phones.entering import find, matchup_of
from hub.games.rulecraft.rules import faults
from hub.games.rulecraft.rules.caused import NOTHING
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Concession, Outcome
from hub.games.rulecraft.rules.engine.measures import capped
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.rules.stock import counter_label
from hub.games.rulecraft.stashes import pool, stakes, tastes
from hub.games.rulecraft.stashes.words import in_words
from hub.games.rulecraft.triggers import dice
from hub.messages import Message, Phrase
from hub.words import _, ngettext

BEYOND_STASH = Phrase(
    "illusion_beyond_stash",
    "Your stash has no more chips to add; keep this hand, or take one back.",
)


def spare_hand(game: Game, duel: Challenge, side: Side) -> Hand | None:
    """The captain's virtual chips that this round may use. A fee leaves one for the first bid."""
    captain = duel.captains[side]
    if (stash := game.stash_of(captain)) is None:
        return None
    spare = (stash - duel.pooled(side)).at_least_none
    if duel.course and duel.course.deeds and (pad := matchup_of(duel, game).pad):
        left = stakes.after_fees(game, captain, spare, pad.impacts)
        if left.size or duel.ties:
            return left
        return tastes.first(spare, 1, tastes.liking(game, captain))
    return spare


def spare_chips(game: Game, duel: Challenge, side: Side) -> int:
    """The captain's stash or its estimate, less what ties have left in the pool."""
    if (spare := spare_hand(game, duel, side)) is not None:
        return spare.size
    return max(0, game.player(duel.captains[side]).stash_estimate - duel.pooled(side).size)


def largest_bid(game: Game, duel: Challenge, side: Side) -> int:
    return capped(spare_chips(game, duel, side), matchup_of(duel, game).max_bid(side))


def bid(
    game: Game, player: int, duel_id: int, number: int, hand: Hand, items: tuple[str, ...] = ()
) -> events.ChallengeBid:
    duel, side = _turn(game, player, duel_id, number, "bidding")
    most = largest_bid(game, duel, side)
    if hand.size > most and most < spare_chips(game, duel, side):
        sentence = ngettext(
            "The rules allow only %(num)s chip for this bid; bid no more than that.",
            "The rules allow only %(num)s chips for this bid; bid no more than that.",
            most,
        )
        raise Invalid("bid_too_large", sentence)
    if hand.size > most:
        sentence = ngettext(
            "Your stash has only %(num)s chip for this bid; bid no more than that.",
            "Your stash has only %(num)s chips for this bid; bid no more than that.",
            most,
        )
        raise Invalid("bid_beyond_stash", sentence)
    if (spare := spare_hand(game, duel, side)) and not spare.covers(hand):
        sentence = _(
            "Your stash has %(chips)s for this bid; choose from those.", chips=in_words(spare)
        )
        raise Invalid("bid_beyond_stash", sentence)
    if matchup_of(duel, game).bid_fault(side, hand):
        raise Invalid("no_bid", _("A bid is at least one chip; add one."))
    owned = matchup_of(duel, game).items_owned(side) if items else {}
    for item, count in Counter(items).items():
        if item not in owned:
            raise Invalid.of(faults.NO_SUCH_ITEM(item=item[:40]))
        if count > owned[item]:
            sentence = _(
                "You have only %(has)s of the item %(item)s; play no more than that.",
                has=owned[item],
                item=counter_label(item),
            )
            raise Invalid("item_not_owned", sentence)
    return events.ChallengeBid(duel.id, side, hand, items)


def concede(game: Game, player: int, duel_id: int, number: int) -> events.ChallengeConceding:
    duel, side = _turn(game, player, duel_id, number, "bidding")
    if not duel.ties:
        raise NotNow(
            "concession_without_tie", _("A concession can only follow a tie; make your bid.")
        )
    if side in duel.conceding:
        raise NotNow("conceding_already", _("You are conceding already; bid to stay in."))
    return events.ChallengeConceding(duel.id, side)


def illusion_fault(game: Game, duel: Challenge, side: Side, illusion: Hand) -> Message | None:
    play = replace(duel.plays[side], illusion=illusion)
    if play.hand.size > max(play.bid.size, spare_chips(game, duel, side)):
        return BEYOND_STASH()
    spare = spare_hand(game, duel, side)
    if spare and not (spare - play.bid).at_least_none.covers(illusion):
        return BEYOND_STASH()
    return matchup_of(duel, game).illusion_fault(side, play)


def conjure(
    game: Game, player: int, duel_id: int, number: int, illusion: Hand
) -> events.ChallengeIllusion:
    duel, side = _turn(game, player, duel_id, number, "illusion")
    if fault := illusion_fault(game, duel, side, illusion):
        raise Invalid.of(fault)
    if illusion == duel.plays[side].illusion:
        raise NotNow("hand_unchanged", _("That is your hand already; change it, or keep it."))
    return events.ChallengeIllusion(duel.id, side, illusion)


def keep_hand(game: Game, player: int, duel_id: int, number: int) -> events.ChallengeHandKept:
    duel, side = _turn(game, player, duel_id, number, "illusion")
    if side not in conjurers(game, duel):
        raise NotNow(
            "no_illusion_power", _("You have no illusion to make; wait for the other side.")
        )
    return events.ChallengeHandKept(duel.id, side)


def conjurers(game: Game, duel: Challenge) -> list[Side]:
    """The sides for which the illusion window stays open."""
    matchup = matchup_of(duel, game)
    return [side for side in SIDES if matchup.illusion_allowance(side) and side not in duel.kept]


def consequences(game: Game, duel: Challenge) -> list[GameEvent]:
    """What needs nobody's move. Record it and ask again, until nothing is left."""
    if decided := duel.decided:
        if picking.turn_in(game, duel):
            return []
        ending = decided.thief, decided.conceded, dice.fresh, decided.declared
        return _record(game, duel, matchup_of(duel, game).settle([], *ending))
    if len(duel.plays) == len(SIDES):
        if duel.ruling.declared or not conjurers(game, duel):
            return judge(game, duel)
        return [events.ChallengeRevealed(duel.id)] if duel.stage == "bidding" else []
    if not duel.ties:
        return []
    if declared := duel.ruling.declared:  # As for a concession, a new bid stays out of the pool.
        tied = matchup_of(duel, game).played(duel.ties, dice.fresh)
        outcome = tied.settle([], duel.thief, None, dice.fresh, declared)
        return _finish(game, duel, tied, duel.ruling.noted_on(outcome))
    # With no chip left to bid, a side has no choice.
    spent = {side for side in SIDES if side not in duel.plays and not spare_chips(game, duel, side)}
    if forced := sorted(spent - duel.conceding):
        return [events.ChallengeConceding(duel.id, side) for side in forced]
    return conceded(game, duel, "both") if len(duel.conceding) == len(SIDES) else []


def judge(game: Game, duel: Challenge) -> list[GameEvent]:
    """The hands are final."""
    matchup = matchup_of(duel, game)
    plays = matchup.as_owned(duel.ruled_plays)
    judged = matchup.played([*duel.ties, plays], dice.fresh)
    declared = duel.ruling.declared
    if not judged.rounds[-1].winner and not declared:
        return [events.ChallengeTied(duel.id, judged.course if judged.books else None)]
    return _finish(game, duel, judged, judged.settle([], duel.thief, None, dice.fresh, declared))


def conceded(game: Game, duel: Challenge, who: Concession) -> list[GameEvent]:
    """A bid made since the tie was never revealed, so it stays out of the pool."""
    tied = matchup_of(duel, game).played(duel.ties, dice.fresh)
    return _finish(game, duel, tied, tied.settle([], duel.thief, who, dice.fresh))


def _finish(game: Game, duel: Challenge, played: Matchup, outcome: Outcome) -> list[GameEvent]:
    if game.virtual_chips and any(it.has_choice for it in pool.turns(game, outcome, {})):
        assert played.course
        course = replace(played.course, rounds=outcome.rounds)
        return [events.ChallengeDecided(duel.id, replace(outcome, caused=NOTHING), course)]
    return _record(game, duel, outcome)


def _record(game: Game, duel: Challenge, outcome: Outcome) -> list[GameEvent]:
    if duel.practice:
        return [events.ChallengeSettled(duel.id, outcome.as_practice())]
    played = DuelPlayed(len(game.duels) + 1, outcome)
    return [played, events.ChallengeSettled(duel.id, played.id)]


def _turn(
    game: Game, player: int, duel_id: int, number: int, stage: Stage
) -> tuple[Challenge, Side]:
    """A move names its round, so that one sent twice cannot fall into the next."""
    duel = find(game, duel_id)
    side = duel.side_led_by(player)
    if side is None:
        raise Invalid(
            "not_your_move", _("That is another player's move; make a challenge of your own.")
        )
    if (duel.round, duel.stage) != (number, stage):
        raise NotNow("wrong_step", _("The duel is not at that step; look again at your screen."))
    if stage == "bidding" and side in duel.plays:
        raise NotNow("bid_already", _("Your bid is in already; wait for the other side."))
    return duel, side
