"""How a player gets into a duel by phone: challenging, answering, joining and pickpocketing."""

import math

from hub.core.tables.labels import table_label
from hub.core.tables.sides import SIDES, Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import events, hindrances
from hub.games.rulecraft.phones.challenges import Challenge
from hub.games.rulecraft.phones.hindrances import Hindrance
from hub.games.rulecraft.rules.duel import Party
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.scene import Scene
from hub.games.rulecraft.triggers import dice
from hub.words import _, ngettext


def matchup_of(challenge: Challenge, game: Game) -> Matchup:
    ruleset = game.rulesets[challenge.patch].at(challenge.clock_ms)
    return Matchup(ruleset, challenge.sides, game.books(challenge.clock_ms), challenge.course)


def find(game: Game, challenge_id: int) -> Challenge:
    if challenge_id not in game.challenges.open:
        raise NotNow("no_such_challenge", _("That duel is over, or was called off; start another."))
    return game.challenges.open[challenge_id]


def hindrance(scene: Scene, player: int, besides: Challenge | None = None) -> Hindrance | None:
    sheet = scene.game.player(player)
    if sheet.left:
        return hindrances.PLAYER_LEFT
    if not sheet.person.has_phone:
        return hindrances.NO_PHONE
    if player in scene.seated:
        return hindrances.AT_TABLE
    if scene.game.challenges.engaged.get(player, besides) is not besides:
        return hindrances.IN_ANOTHER_DUEL
    if sheet.stash_estimate:
        return None
    return hindrances.EMPTY_STASH if scene.game.virtual_chips else hindrances.OUT_OF_CHIPS


def may_refuse(game: Game, challenge: Challenge) -> bool:
    """Anyone may, unless their challenger has a lower level."""
    challenger, opponent = (game.character(challenge.captains[side]) for side in SIDES)
    return opponent.level <= challenger.level


def challenge(scene: Scene, player: int, opponent: int) -> events.ChallengeMade:
    if player == opponent:
        raise Invalid("duel_with_self", _("Nobody can duel themselves; choose another player."))
    if refusal := _pair(scene, {"a": player, "b": opponent}).begun(None).refusal():
        raise NotNow.of(refusal)
    return events.ChallengeMade(scene.game.challenges.made + 1, player, opponent)


def accept(
    scene: Scene, player: int, challenge_id: int
) -> events.ChallengeAccepted | events.ChallengeDropped:
    """A rule that refuses the duel only now, as one with a die may, ends the challenge."""
    game, asked = scene.game, _unanswered(scene.game, challenge_id, player, "b")
    begun = _pair(scene, asked.captains, asked).begun(dice.fresh)
    if begun.course and begun.course.refused_by:
        return events.ChallengeDropped(asked.id, "rule", begun.course.refused_by)
    course, practice = begun.course if begun.books else None, game.phase == "setup"
    return events.ChallengeAccepted(asked.id, begun.sides, game.ruleset.number, practice, course)


def refuse(scene: Scene, player: int, challenge_id: int) -> events.ChallengeDropped:
    if not may_refuse(scene.game, _unanswered(scene.game, challenge_id, player, "b")):
        raise NotNow("may_not_refuse", _("A higher level may not refuse a lower; accept the duel."))
    return events.ChallengeDropped(challenge_id, "refused")


def withdraw(scene: Scene, player: int, challenge_id: int) -> events.ChallengeDropped:
    _unanswered(scene.game, challenge_id, player, "a")
    return events.ChallengeDropped(challenge_id, "withdrawn")


def pickpocket(scene: Scene, player: int, challenge_id: int) -> events.ChallengePickpocketed:
    duel, thief = _under_way(scene.game, challenge_id), scene.game.character(player)
    if fault := matchup_of(duel, scene.game).pickpocket_fault(thief):
        raise Invalid.of(fault)
    if duel.thief:
        raise NotNow("thief_already", _("Only one thief can pickpocket a duel; find another."))
    _require_free(scene, player)
    if (stash := scene.game.stash_of(player)) and not stash.blue:
        raise NotNow(
            "no_blue", _("A pickpocket lays down a blue chip, and you have none; win one.")
        )
    return events.ChallengePickpocketed(duel.id, thief)


def join(scene: Scene, player: int, challenge_id: int) -> events.ChallengeJoined:
    """Until the first reveal a side can grow, by a team-mate or by another who takes on a boss."""
    game = scene.game
    duel, character = _under_way(game, challenge_id), game.character(player)
    if duel.ties or duel.stage != "bidding":
        raise NotNow(
            "bids_revealed", _("The first bids have been revealed; join the next duel sooner.")
        )
    _require_free(scene, player)
    ruleset = game.rulesets[duel.patch].at(duel.clock_ms)
    for side in SIDES if character.team or ruleset.raid else ():
        grown = Matchup(
            ruleset, {**duel.sides, side: (*duel.sides[side], character)}, game.books(duel.clock_ms)
        )
        if not grown.sides_fault():
            _require_rested(game, grown, duel.clock_ms)
            protects = bool(duel.thief and grown.pickpocket_fault(duel.thief))
            return events.ChallengeJoined(duel.id, side, character, protects)
    raise Invalid(
        "no_place_in_duel",
        _("Neither side has a place for you; join a team-mate, or a raid on a boss."),
    )


def _unanswered(game: Game, challenge_id: int, player: int, side: Side) -> Challenge:
    asked = find(game, challenge_id)
    if asked.captains[side] != player:
        raise Invalid(
            "not_your_move", _("That is another player's choice; make a challenge of your own.")
        )
    if asked.stage != "asked":
        raise NotNow("duel_begun", _("The duel has begun; play it out."))
    return asked


def _under_way(game: Game, challenge_id: int) -> Challenge:
    duel = find(game, challenge_id)
    if duel.stage == "asked":
        raise NotNow("duel_not_begun", _("That duel has not begun; wait until it is accepted."))
    if duel.decided:
        raise NotNow("duel_decided", _("That duel has its winner already; find another."))
    return duel


def _pair(scene: Scene, captains: dict[Side, int], asked: Challenge | None = None) -> Matchup:
    game = scene.game
    if game.phase == "frozen" and game.progress.paused:
        raise NotNow("game_paused", _("The game is paused; wait until it resumes."))
    if game.phase == "frozen":
        raise NotNow("play_frozen", _("Play is frozen for a patch; wait until it resumes."))
    if game.phase == "ended":
        raise NotNow("game_ended", _("The game has ended; no new duel can start."))
    for player in captains.values():
        _require_free(scene, player, asked)
    sides: dict[Side, Party] = {side: (game.character(it),) for side, it in captains.items()}
    matchup = Matchup(game.ruleset.at(scene.clock_ms), sides, game.books(scene.clock_ms))
    if fault := matchup.sides_fault():
        raise Invalid.of(fault)
    _require_rested(game, matchup, scene.clock_ms)
    return matchup


def _require_free(scene: Scene, player: int, besides: Challenge | None = None) -> None:
    if why := hindrance(scene, player, besides):
        name, table = scene.game.player(player).label, table_label(scene.seated.get(player, ""))
        raise NotNow(why.code, _(why.refusal, name=name, table=table))


def _require_rested(game: Game, matchup: Matchup, clock_ms: int) -> None:
    if wait_ms := game.rematch_wait_ms(matchup.sides, matchup.ruleset, clock_ms):
        sentence = ngettext(
            "You have just met; duel again in %(num)s second.",
            "You have just met; duel again in %(num)s seconds.",
            math.ceil(wait_ms / 1000),
        )
        raise NotNow("rematch_too_soon", sentence)
