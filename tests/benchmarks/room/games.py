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


def saved_game(folder, players, duels=0):
    saved = Saved(folder, [new_uid() for _ in range(players)], [new_uid() for _ in range(600)])
    saved.log_file.parent.mkdir(parents=True)
    bench, dice = Bench(saved.log_file), random.Random(1)
    room, game = bench.room, bench.room[Game]
    tags = [Tag(uid, "badge") for uid in saved.badges]
    tags += [Tag(uid, "chip", "red") for uid in saved.chips]
    classes = itertools.cycle(game.ruleset.classes)
    with room.changing("benchmark"):
        room.record(enrol(room.kit, tags))
        room.record(commands.set_timings(game, TIMINGS))
        for name, badge in zip(invented_names(dice), saved.badges, strict=False):
            room.record(joined := add_player(game, name, next(classes)))
            room.record(give_badge(game.people, joined.id, badge))
        room.record(commands.start(game))
    with room.changing("benchmark"):
        for _ in range(duels):
            bench.now += 0.3
            a, b = dice.sample(sorted(game.players), 2)
            enough = game.players[b].level + 2
            bids = {"a": Play(Hand(red=enough)), "b": Play(Hand(white=1))}
            room.record(enter_duel(game, room.clock.ms, {"a": [a], "b": [b]}, [bids]))
        for sheet in game.players.values():  # The desk has kept up.
            room.record(RewardsHandedOver(sheet.id, sheet.chips_owed, sheet.stickers_owed))
    saved.sheets += game.players.values()
    bench.log.close()
    return saved
