"""Data folders for the benchmarks: a running game with many players, and perhaps many duels."""

import itertools
import random
from dataclasses import dataclass, field
from pathlib import Path

from hub.core.kit.commands import enrol
from hub.core.kit.tags import Tag
from hub.core.people.commands import give_badge
from hub.games.rulecraft.bots.names import invented_names
from hub.games.rulecraft.check_in.commands import add_player
from hub.games.rulecraft.desk.events import RewardsHandedOver
from hub.games.rulecraft.duels.commands import enter_duel
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Play
from hub.games.wiki import commands as cards
from hub.games.wiki.bots import choices
from hub.games.wiki.changes import open_on_phones
from hub.games.wiki.phones import seating
from hub.games.wiki.rules.sight import sight, told
from tests.support.bench import Bench, new_uid

# Brisker than people are: a table then finishes a duel about every four seconds.
TIMINGS = {"game": 86_400, "reveal": 1, "illusion": 0.4, "result_hold": 0.5, "result": 1}


@dataclass
class Saved:
    """``folder`` is for ``HubProcess``. A player's id is one more than their badge's index."""

    folder: Path
    badges: list[str]
    chips: list[str]
    sheets: list = field(default_factory=list)

    @property
    def log_file(self):
        return self.folder / "data" / "rulecraft.db"


def saved_game(folder, players, duels=0, before=lambda bench: None):
    saved = Saved(folder, [new_uid() for _ in range(players)], [new_uid() for _ in range(600)])
    saved.log_file.parent.mkdir(parents=True)
    bench = Bench(saved.log_file)
    before(bench)
    room, game = bench.room, bench.room[Game]
    tags = [Tag(uid, "badge") for uid in saved.badges]
    tags += [Tag(uid, "chip", "red") for uid in saved.chips]
    with room.changing("benchmark"):
        room.record(enrol(room.kit, tags))
        play_duels(bench, players, duels, random.Random(1))
        for player, badge in zip(game.players, saved.badges, strict=True):
            room.record(give_badge(game.people, player, badge))
    saved.sheets += game.players.values()
    bench.log.close()
    return saved


def play_duels(bench, players, duels, dice):
    """Inside a change, from a blank game."""
    room, game = bench.room, bench.room[Game]
    classes = itertools.cycle(game.ruleset.classes)
    room.record(commands.set_timings(game, TIMINGS))
    for name in itertools.islice(invented_names(dice), players):
        room.record(add_player(game, name, next(classes)))
    room.record(commands.start(game))
    room.clock.set(0, running=True)
    for _ in range(duels):
        bench.now += 0.3
        a, b = dice.sample(sorted(game.players), 2)
        enough = game.players[b].level + 2
        bids = {"a": Play(Hand(red=enough)), "b": Play(Hand(white=1))}
        room.record(enter_duel(game, room.clock.ms, {"a": [a], "b": [b]}, [bids]))
    for sheet in game.players.values():  # The desk has kept up.
        room.record(RewardsHandedOver(sheet.id, sheet.chips_owed, sheet.stickers_owed))


def play_cards(room, dice):
    """Inside a change: five bots, to the end."""
    match = open_on_phones(room)
    for _ in range(5):
        seating.add_bot(room, match)
    room.record(cards.deal(match, str(dice.random())))
    while not match.is_over:
        seat = match.state.waiting_on
        move = choices.choose(sight(match.state, seat), told(match.facts, seat), dice)
        room.record(cards.move(match, seat, move))
