"""Dealing a game, and what each move does to it."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from hub.errors import Invalid, NotNow
from hub.games.wiki.rules.cards import (
    CARDS,
    CAST,
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    ROLES,
    Card,
    Role,
    Winner,
)
from hub.games.wiki.rules.legal import END, PASS, refusal
from hub.games.wiki.rules.piles import Piles
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.state import Ask, Fact, Move, Seat, State
from hub.messages import Phrase

TURN_DRAW, VANDAL_REWARD, PEEK = 2, 3, 2
ARTICLES: dict[Card, int] = {"good_article": 2, "featured_article": 3}

WRONG_ROLES = Phrase(
    "wrong_roles", "These are not the role cards for %(players)s players; deal them again."
)
WRONG_SIZE = Phrase(
    "wrong_number_of_players", "The game is for %(fewest)s to %(most)s; this has %(players)s."
)


def deal(players: int, seed: str, settings: Settings) -> tuple[State, list[Fact]]:
    """A game whose cards the hub holds."""
    _check_size(players)
    chance, roles = Random(seed), list(CAST[:players])
    chance.shuffle(roles)
    counts = settings.deck_for(players)
    deck = [card for card in CARDS for _ in range(counts.get(card, 0))]
    chance.shuffle(deck)
    return _begin(roles, seed, deck, settings)


def referee(roles: Sequence[Role], settings: Settings) -> tuple[State, list[Fact]]:
    """A game with real cards, whose roles people have dealt."""
    _check_size(len(roles))
    if sorted(roles) != sorted(CAST[: len(roles)]):  # Saying what is wrong would give roles away.
        raise Invalid.of(WRONG_ROLES(players=len(roles)))
    return _begin(roles, None, [], settings)


def play(state: State, seat: int, move: Move) -> list[Fact]:
    """Change ``state`` by one move, or raise and leave it as it was."""
    if reason := refusal(state, seat, move):
        raise NotNow.of(reason)
    piles = Piles(state)
    if state.asks:
        _answer(piles, seat, move)
    elif move.card:
        _play_card(piles, seat, move.card, move)
    else:
        _end_turn(piles, seat)
    return piles.facts


def skip(state: State, seat: int) -> list[Fact]:
    """Stop waiting for a seat: answer as silence does, or end its turn and discard for it."""
    if answer := silence(state):
        return play(state, seat, answer)
    facts = [Fact("skipped", seat)]
    if state.question == "turn":
        facts += play(state, seat, END)
    while state.question == "discard":  # The newest, since a choice would say what else is held.
        facts += play(state, seat, Move("discard", state.seats[seat].hand[-1]))
    return facts


def silence(state: State) -> Move | None:
    """The answer of a seat that gives none, or None if no answer is asked for."""
    if state.winner or state.in_own_turn:
        return None
    return Move("pick", state.offer[0]) if state.question == "pick" else PASS


def _check_size(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise Invalid.of(WRONG_SIZE(fewest=FEWEST_PLAYERS, most=MOST_PLAYERS, players=players))


def _begin(
    roles: Sequence[Role], seed: str | None, deck: list[Card], settings: Settings
) -> tuple[State, list[Fact]]:
    seats = [Seat(role, ROLES[role].points) for role in roles]
    piles = Piles(State(seats, seed, settings.whole_table_war, settings.rescue, deck))
    founder = roles.index("founder")
    for seat in piles.state.still_in(founder):
        piles.draw(seat, seats[seat].points)
    _begin_turn(piles, founder)
    return piles.state, piles.facts


def _begin_turn(piles: Piles, seat: int) -> None:
    state = piles.state
    state.turn, state.attacks, state.plays = seat, 0, 0
    lying = state.seats[seat].in_play
    piles.facts.append(Fact("turn", seat))
    piles.draw(seat, TURN_DRAW + ("developers" in lying) - ("wiki_vacation" in lying))


def _end_turn(piles: Piles, seat: int) -> None:
    state, player = piles.state, piles.state.seats[seat]
    if state.real_cards:
        piles.facts.append(Fact("discarded", seat, count=player.points))
    if len(player.hand) > player.points:
        state.asks.append(Ask("discard", [seat]))
    else:
        _begin_turn(piles, state.still_in(seat + 1)[0])


def _play_card(piles: Piles, seat: int, card: Card, move: Move) -> None:
    state = piles.state
    target = seat if move.target is None else move.target
    cards = (card,) * (state.blocks_to_attack(target) if card == "block" else 1)
    piles.take(seat, cards)
    state.plays += 1
    piles.facts.append(Fact("played", seat, move.target, cards))
    match card:
        case "sock_puppet" | "cabal_member" | "wiki_vacation" | "developers" | "strong_password":
            state.seats[target].in_play.append(card)
            return
        case "block":
            state.attacks += 1
            state.asks.append(Ask(card, [target]))
        case "wheel_war":
            sides = state.still_in(target) if state.whole_table_war else [target, seat]
            state.asks.append(Ask(card, sides))
        case "broken_bot" | "auto_block":
            state.asks.append(Ask(card, state.still_in(seat)[1:]))
        case "rfa":
            _heal(piles, seat)
        case "good_article" | "featured_article":
            piles.draw(seat, ARTICLES[card])
        case "new_feature":
            _offer(piles, seat)
        case "hack_account" | "vandalize":
            _remove(piles, seat, target, move.in_play, keep=card == "hack_account")
        case "checkuser":
            seen = piles.at_random(target, PEEK)
            count = PEEK if state.real_cards else len(seen)
            piles.facts.append(Fact("peeked", seat, target, seen, count, seen_by=(seat,)))
        case "unblock":
            pass  # Only ever an answer.
        case _:
            assert_never(card)
    piles.discard(cards)  # Last, so that a card cannot be reshuffled and drawn by its own effect.


def _heal(piles: Piles, seat: int) -> None:
    piles.state.seats[seat].points += 1
    piles.facts.append(Fact("healed", seat))


def _offer(piles: Piles, seat: int) -> None:
    state, takers = piles.state, piles.state.still_in(seat)
    state.offer = piles.turn_up(len(takers))
    count = len(takers) if state.real_cards else len(state.offer)
    piles.facts.append(Fact("offered", seat, cards=tuple(state.offer), count=count))
    if state.offer:
        state.asks.append(Ask("pick", takers[:count]))


def _remove(piles: Piles, seat: int, target: int, in_play: Card | None, keep: bool) -> None:
    cards = (in_play,) if in_play else piles.at_random(target, 1)
    if in_play:
        piles.state.seats[target].in_play.remove(in_play)
    else:
        piles.take(target, cards)
    if keep:
        piles.give(seat, cards)
        seen_by = None if in_play else (seat, target)
        piles.facts.append(Fact("stole", seat, target, cards, 1, seen_by=seen_by))
    else:
        piles.discard(cards)
        piles.facts.append(Fact("destroyed", seat, target, cards, 1))


def _answer(piles: Piles, seat: int, move: Move) -> None:
    state, question = piles.state, piles.state.question
    ask = state.asks[-1]
    ask.seats.pop(0)
    if question == "wheel_war":  # It goes round until someone stops.
        ask.seats = [*ask.seats, seat] if move.card else []
    if not ask.seats:
        state.asks.pop()

    if move.card is None:
        piles.facts.append(Fact("passed", seat))
        (_eliminate if question == "rescue" else _hit)(piles, seat)
    elif question == "pick":
        state.offer.remove(move.card)
        piles.give(seat, [move.card])
        piles.facts.append(Fact("picked", seat, cards=(move.card,)))
    else:
        piles.take(seat, [move.card])
        piles.discard([move.card])
        discarding = question == "discard"
        piles.facts.append(
            Fact("discarded" if discarding else "answered", seat, cards=(move.card,))
        )
        if discarding:
            _end_turn(piles, seat)
        elif question == "rescue":
            _heal(piles, seat)


def _credited(state: State, victim: int) -> int | None:
    """Whoever played the card, unless they lost their own wheel war."""
    return None if victim == state.turn else state.turn


def _hit(piles: Piles, seat: int) -> None:
    state = piles.state
    state.seats[seat].points -= 1
    piles.facts.append(Fact("hit", seat, _credited(state, seat)))
    if state.seats[seat].points:
        return
    if state.rescue and len(state.still_in()) > 2:
        state.asks.append(Ask("rescue", [seat]))
    else:
        _eliminate(piles, seat)


def _eliminate(piles: Piles, seat: int) -> None:
    state, role = piles.state, piles.state.seats[seat].role
    by = _credited(state, seat)
    state.eliminated.append(seat)
    piles.facts.append(Fact("out", seat, by, piles.strip(seat), role=role))
    state.winner = _winner(state)
    if state.winner:
        state.asks.clear()
        piles.facts.append(Fact("won"))
    elif by is None:
        _begin_turn(piles, state.still_in(seat)[0])
    elif role == "vandal":
        piles.draw(by, VANDAL_REWARD)
    elif role == "admin" and state.seats[by].role == "founder":
        piles.facts.append(Fact("stripped", by, cards=piles.strip(by)))


def _winner(state: State) -> Winner | None:
    left = [state.seats[seat].role for seat in state.still_in()]
    if "founder" not in left:
        return "rogue" if left == ["rogue"] else "vandals"
    return None if "vandal" in left or "rogue" in left else "founder"
