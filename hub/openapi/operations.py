"""What the route map cannot tell of each operation. A new route needs a line here."""

from dataclasses import dataclass, field
from typing import Any

from hub.core.kit.api import TagsBody
from hub.games.rulecraft.archive import api as games
from hub.games.rulecraft.check_in.api import AdmitBody, BadgeBody, PlayerBody, RecastBody
from hub.games.rulecraft.desk import api as desk
from hub.games.rulecraft.duels import corrections_api
from hub.games.rulecraft.duels.bodies import DuelBody
from hub.games.rulecraft.feedback import api as feedback
from hub.games.rulecraft.patching import api as patches
from hub.games.rulecraft.patching.rule_files import RuleFile
from hub.games.rulecraft.play.api import TimingsBody
from hub.games.rulecraft.roster import api as roster
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.wiki import api as wiki
from hub.games.wiki.rules.settings import Settings
from hub.openapi.replies import (
    balance,
    cards,
    common,
    complaints,
    duels,
    forecast,
    game,
    kit,
    players,
    rules,
)
from hub.web.api import bodies

Schema = dict[str, Any]


@dataclass(frozen=True)
class Operation:
    """``reply`` is a type, or a file's media type. ``form`` and ``query`` hold JSON Schemas."""

    summary: str
    reply: Any
    body: Any = None
    statuses: tuple[int, ...] = (200,)
    form: dict[str, Schema] = field(default_factory=dict)
    query: dict[str, Schema] = field(default_factory=dict)


Op = Operation
NEW, NEW_OR_REPEAT = (201,), (201, 200)
NAMES = {"names": {"enum": ["shown", "hidden"], "default": "shown"}}
FILE: dict[str, Schema] = {"file": {"contentMediaType": "application/octet-stream"}}
ROSTER_OPTIONS: dict[str, Schema] = {
    "encoding": {"type": "string", "examples": ["cp1251"]},
    "sheet": {"type": "integer", "minimum": 1},
    "ignore": {"type": "array", "items": {"enum": [*roster.OPTIONAL_COLUMNS]}},
}

# Each path is as under /api/v1, but for /healthz.
OPERATIONS = {
    "GET /healthz": Op("Check that the hub is subscribed at its broker", common.Health),
    "GET /openapi.json": Op("Read this description", dict[str, Any]),
    # The game
    "GET /standings": Op("Read the standings", game.Standings),
    "GET /verdict": Op("See who would win now", game.Verdict),
    "GET /game": Op("Read the phase, clock and timings", game.Game),
    "POST /game/start": Op("Start the game", game.Game),
    "POST /game/resume": Op("Resume after a patch", game.Game),
    "POST /game/end": Op("End the game", game.Game),
    "POST /game/timings": Op("Set timings, in seconds", game.Game, TimingsBody),
    "GET /alerts": Op("List open alerts", list[game.Alert]),
    "POST /alerts/{alert_id}/dismiss": Op("Dismiss an alert", list[game.Alert]),
    "GET /games": Op("List past games, then the present one", list[game.ListedGame]),
    "POST /games": Op(
        "Archive this game and open another", game.ListedGame, games.NewGameBody, NEW
    ),
    "POST /games/{number}/delete": Op("Erase a past game", common.Deleted),
    "GET /games/{number}/export.json": Op("Export a game", game.Export, query=NAMES),
    "GET /games/{number}/players.csv": Op("Export its players", "text/csv", query=NAMES),
    "GET /games/{number}/duels.csv": Op("Export its duels", "text/csv", query=NAMES),
    # Players
    "GET /players": Op("List everyone, checked in or expected", list[players.Person]),
    "POST /players": Op("Check a player in", players.Person, PlayerBody, NEW),
    "POST /roster": Op("Load a roster", players.RosterTotals, form=FILE | ROSTER_OPTIONS),
    "POST /players/{player_id}/admit": Op("Check in someone expected", players.Person, AdmitBody),
    "POST /players/{player_id}/rename": Op("Rename a player", players.Person, bodies.NameBody),
    "POST /players/{player_id}/recast": Op("Correct a check-in", players.Person, RecastBody),
    "POST /players/{player_id}/leave": Op("Mark a player as gone", players.Person),
    "POST /players/{player_id}/return": Op("Mark a player as back", players.Person),
    "POST /players/{player_id}/badges": Op("Give a badge", players.Person, BadgeBody, NEW),
    "POST /players/{player_id}/badges/remove": Op("Take a badge", players.Person, BadgeBody),
    # The desk
    "POST /players/{player_id}/refill": Op("Refill an empty stash", players.Player),
    "POST /players/{player_id}/class": Op(
        "Change a player's class", players.Player, desk.ClassBody
    ),
    "POST /players/{player_id}/awards": Op(
        "Award or take chips and levels", players.Player, desk.AwardBody, NEW_OR_REPEAT
    ),
    "POST /trades": Op("Record a trade", list[players.Player], desk.TradeBody, NEW),
    "GET /teams": Op("List teams", list[players.Team]),
    "POST /teams": Op("Form a team", players.Team, desk.TeamBody, NEW),
    "POST /teams/{team_id}/disband": Op("Disband a team", list[players.Team]),
    "GET /owed": Op("List what the desk owes", list[players.Owed]),
    "POST /players/{player_id}/hand-over": Op(
        "Tick off what a player was owed", list[players.Owed], desk.HandOverBody
    ),
    # Duels
    "GET /duels": Op("List finished duels, void ones too", list[duels.Duel]),
    "GET /duels/held": Op("List late duels that wait for a moderator", list[duels.Duel]),
    "POST /duels": Op("Enter a duel", duels.Duel, DuelBody, NEW_OR_REPEAT),
    "POST /duels/{duel_id}/void": Op("Void a duel", duels.Correction),
    "POST /duels/{duel_id}/restore": Op("Restore a void duel", duels.Correction),
    "POST /duels/{duel_id}/release": Op("Accept a held duel", duels.Correction),
    "POST /duels/{duel_id}/review": Op("Let a flagged duel stand", duels.Correction),
    "POST /duels/{duel_id}/amend": Op("Amend a duel", duels.Correction, DuelBody),
    "POST /duels/{duel_id}/revert": Op(
        "Go back to an earlier version of a duel", duels.Correction, corrections_api.VersionBody
    ),
    # Rules
    "GET /rules": Op("Read the rules in force", rules.Rules),
    "GET /rulesets/{number}": Op("Read a ruleset", Ruleset),
    "GET /rulesets/{number}/file": Op("Save a ruleset as a file", RuleFile),
    "POST /rulesets": Op("Publish a rules file", rules.Rules, RuleFile, NEW, form=FILE),
    "POST /rulesets/{number}/restore": Op("Roll back to a ruleset", rules.Rules, statuses=NEW),
    "GET /patch-templates": Op("List patch templates", list[rules.Template]),
    "GET /patches": Op("List published patches", list[rules.Patch]),
    "POST /patches": Op("Publish a patch, which freezes play", rules.Rules, patches.PatchBody, NEW),
    "POST /patches/preview": Op(
        "See what a change would say",
        list[rules.DraftNote],
        patches.ChangeBody,
        query={"draft": {"type": "integer"}},
    ),
    "GET /drafts": Op("List open drafts", list[rules.Draft]),
    "POST /drafts": Op("Open a draft", rules.Draft, patches.DraftBody, NEW),
    "GET /drafts/{draft_id}": Op("Read a draft", rules.Draft),
    "POST /drafts/{draft_id}/title": Op("Retitle a draft", rules.Draft, patches.TitleBody),
    "POST /drafts/{draft_id}/changes": Op("Add a change", rules.Draft, patches.ChangeBody),
    "POST /drafts/{draft_id}/drop": Op("Take changes out", rules.Draft, patches.DropBody),
    "POST /drafts/{draft_id}/discard": Op("Discard a draft", rules.Draft),
    "POST /drafts/{draft_id}/restore": Op("Restore a discarded draft", rules.Draft),
    "POST /drafts/{draft_id}/publish": Op("Publish a draft", rules.Rules, patches.PublishBody, NEW),
    "POST /drafts/{draft_id}/forecast": Op("Start a forecast", forecast.Forecast, statuses=NEW),
    "GET /drafts/{draft_id}/forecast": Op("Read the latest forecast", forecast.Forecast),
    "POST /drafts/{draft_id}/forecast/cancel": Op("Cancel a forecast", forecast.Forecast),
    # Complaints and balance
    "GET /feedback": Op("Read approved complaints, and this phone's", complaints.Board),
    "POST /feedback": Op(
        "Send a complaint", complaints.SentComplaint, feedback.TextBody, NEW_OR_REPEAT
    ),
    "POST /feedback/{complaint_id}/upvote": Op("Vote for a complaint", complaints.SentComplaint),
    "GET /complaints": Op("List every complaint", list[complaints.ModeratedComplaint]),
    "POST /complaints": Op(
        "Note a spoken complaint", complaints.ModeratedComplaint, feedback.TextBody, NEW
    ),
    "POST /complaints/{complaint_id}/approve": Op(
        "Approve a complaint", complaints.ModeratedComplaint
    ),
    "POST /complaints/{complaint_id}/reject": Op(
        "Reject a complaint", complaints.ModeratedComplaint
    ),
    "POST /complaints/{complaint_id}/reopen": Op(
        "Make it wait again", complaints.ModeratedComplaint
    ),
    "POST /complaints/reject": Op(
        "Reject several", list[complaints.ModeratedComplaint], feedback.IdsBody
    ),
    "POST /complaints/{complaint_id}/link": Op(
        "Link it to a draft or a patch, or unlink it",
        complaints.ModeratedComplaint,
        feedback.LinkBody,
    ),
    "POST /complaints/{complaint_id}/answer": Op(
        "Approve it, and answer it in a draft", complaints.ModeratedComplaint, feedback.AnswerBody
    ),
    "GET /balance": Op("Read the balance of the classes", balance.Balance),
    "POST /balance/hide": Op("Hide the balance until the debrief", balance.Hidden),
    "POST /balance/show": Op("Show the balance", balance.Hidden),
    # Tables and the kit
    "GET /tables": Op("List tables, by name", list[kit.Table]),
    "POST /tables/{name}/forget": Op("Forget an offline table", list[kit.Table]),
    "POST /tables/{name}/blink": Op("Blink a table's lights", kit.Blink),
    "GET /tags": Op("List enrolled tags", list[kit.Tag]),
    "POST /tags": Op("Enrol tags", kit.Enrolled, TagsBody, NEW),
    "GET /kit": Op("Read the kit's totals", kit.Kit),
    "GET /readiness": Op("See what stands in the way of starting", kit.Readiness),
    # The card game
    "GET /wiki/games": Op("List card games", list[cards.CardGame]),
    "POST /wiki/games": Op("Open a card game on phones", cards.CardGame, statuses=NEW),
    "POST /wiki/games/{number}/call-off": Op("End a card game with no winner", cards.CardGame),
    "POST /wiki/games/{number}/delete": Op("Erase a card game that is over", common.Deleted),
    "GET /wiki/settings": Op("Read the card game's settings", Settings),
    "POST /wiki/settings": Op("Change those that are named", Settings, wiki.SettingsBody),
    "GET /wiki/tables": Op("See which game each table plays", list[cards.CardTable]),
    "POST /wiki/tables/{name}/assign": Op("Give a table to the card game", cards.CardTable),
    "POST /wiki/tables/{name}/take-back": Op("Take a table back for duels", cards.CardTable),
    "POST /wiki/tables/{name}/undo": Op("Undo a table's last tap", cards.CardTable),
}
