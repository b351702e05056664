"""``rulecraft wiki``."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict

import click

from hub.errors import HubError
from hub.games.wiki.bots.simulation import Result, margin, play_games
from hub.games.wiki.rules.cards import CARDS, FEWEST_PLAYERS, MOST_PLAYERS, Card, Winner
from hub.games.wiki.rules.decks import fair_deck, standard_deck
from hub.games.wiki.rules.settings import Settings, check
from hub.words import count

SIDES: dict[Winner, str] = {
    "founder": "Founder and admins",
    "vandals": "Vandals",
    "rogue": "Rogue admin",
}


@click.group()
def wiki() -> None:
    """Try out the wiki card game."""


@wiki.command(epilog=f"The cards are {', '.join(CARDS)}.")
@click.option(
    "--players", type=click.IntRange(FEWEST_PLAYERS, MOST_PLAYERS), default=5, show_default=True
)
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--deck",
    "counts",
    type=(click.Choice(list(CARDS)), int),
    multiple=True,
    metavar="CARD COUNT",
    help="Put this many of a card in the deck. May be repeated.",
)
@click.option(
    "--fair-deck",
    "fair",
    is_flag=True,
    help="Use the recommended counts for this many players, changed by any --deck.",
)
@click.option("--whole-table-war", is_flag=True, help="A wheel war goes round the table.")
@click.option("--rescue", is_flag=True, help="An RfA may save a player's last point.")
@click.option("--summary", is_flag=True, help="Print win rates in place of the games.")
def simulate(
    players: int,
    games: int,
    seed: int,
    counts: tuple[tuple[Card, int], ...],
    fair: bool,
    whole_table_war: bool,
    rescue: bool,
    summary: bool,
) -> None:
    """Let bots play, and print one line of JSON for each game."""
    deck = (fair_deck(players) if fair else standard_deck()) | dict(counts)
    settings = Settings(deck, whole_table_war=whole_table_war, rescue=rescue)
    try:
        check(settings)
        results = play_games(players, games, seed, settings)
        if summary:
            _summarise(results, players)
        else:
            for result in results:
                click.echo(json.dumps(asdict(result)))
    except HubError as error:
        raise click.ClickException(str(error)) from None


def _summarise(results: Iterable[Result], players: int) -> None:
    wins, cards = Counter[Winner](), 0
    for result in results:
        wins[result.winner] += 1
        cards += sum(result.played.values())
    games = wins.total()
    click.echo(f"{count(games, 'game')} of {players} bots, {cards / games:.0f} cards played a game")
    for winner, side in SIDES.items():
        won = wins[winner]
        click.echo(f"{side:<18} {won / games:6.1%} ± {100 * margin(won, games):.1f}")
    click.echo("Margins are 95% intervals, in points. People will play differently.")
