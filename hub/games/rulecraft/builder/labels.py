"""The grammar's words as a list shows them: short enough for half of a phone's width."""

from hub.core.kit.colors import Color
from hub.games.rulecraft.rules.blocks import Comparator, Moment, Whom
from hub.words import N_

MOMENTS: dict[Moment, str] = {
    "score": N_("A round is scored"),
    "win": N_("You win a duel"),
    "lose": N_("You lose a duel"),
    "use": N_("You buy or use it"),
    "clock": N_("Every so often"),
    "start": N_("A duel begins"),
    "tie": N_("A round is tied"),
    "pickpocket": N_("You pickpocket"),
    "level-up": N_("You gain a level"),
    "publish": N_("This patch comes out"),
}
SCOPES = {
    "number": N_("A number"),
    "dice": N_("A die up to…"),
    # Translators: a measure is picked next, so these five cannot agree with it: "Of yours:".
    "my": N_("Your…"),
    "their": N_("Their…"),
    "room": N_("The room's…"),
    "top": N_("The highest…"),
    "bottom": N_("The lowest…"),
}
MEASURES = {
    "level": N_("level"),
    "chips": N_("stash"),
    # Translators: the measures in a list, with no article.
    "wins": N_("wins"),
    "losses": N_("losses"),
    "win-streak": N_("wins in a row"),
    "loss-streak": N_("losses in a row"),
    "progress": N_("places filled"),
    "classes-beaten": N_("classes beaten"),
    "wins-over-them": N_("wins over them"),
    "streak-over-them": N_("wins in a row over them"),
    "streak-with-them": N_("duels in a row with them"),
    "same-team": N_("team: 1 if shared, else 0"),
    "class-size": N_("class's size"),
    "team-size": N_("team's size"),
    "team-wins": N_("team's wins"),
    "idle-minutes": N_("minutes idle"),
    "hand": N_("chips in the bid"),
    "red": N_("reds in the bid"),
    "white": N_("whites in the bid"),
    "blue": N_("blues in the bid"),
    "colors": N_("colours in the bid"),
    "illusion-size": N_("chips changed by Illusion"),
    "level-bonus": N_("points from level"),
    "base-score": N_("score before extras"),
    "leads-side": N_("role: 1 if captain, else 0"),
    "score": N_("score"),
    "loot": N_("share of the pool"),
    "minute": N_("minutes played"),
    "minutes-left": N_("minutes left"),
    "classes": N_("number of classes"),
    "round": N_("round number"),
    "pool": N_("chips in the pool"),
}
THEIRS = {
    "wins-over-them": N_("wins over you"),
    "streak-over-them": N_("wins in a row over you"),
    "streak-with-them": N_("duels in a row with you"),
}
COMPARATORS: dict[Comparator, str] = {
    # Translators: these six follow a singular or a plural, so leave the verb out if it agrees.
    ">=": N_("is at least"),
    ">": N_("is over"),
    "=": N_("is exactly"),
    "!=": N_("is not"),
    "<": N_("is under"),
    "<=": N_("is at most"),
}
TARGETS = {
    "score": N_("Score"),
    "chips": N_("Chips"),
    "level": N_("Levels"),
    "places": N_("Box places"),
    "illusions": N_("Largest illusion"),
    "max-bid": N_("Largest bid"),
}
COLORS: dict[Color | None, str] = {"red": N_("Red"), "white": N_("White"), "blue": N_("Blue")}
OUTCOMES = {"win": N_("Win the round"), "refuse": N_("Refuse the duel")}
WAYS = {
    # Translators: these four are verbs, picked between what changes and by how much.
    "add": N_("Gain"),
    "lose": N_("Lose"),
    "take": N_("Take theirs"),
    "set": N_("Set to"),
}
WHOM: dict[Whom, str] = {
    "me": N_("You"),
    "them": N_("Them"),
    "team": N_("Your team"),
    "class": N_("Your class"),
    "everyone": N_("Everyone"),
    "richest": N_("The richest player"),
    "poorest": N_("The poorest player"),
}
