"""A ruleset coming into force. The edits of a draft are in ``drafts``."""

from dataclasses import dataclass

from hub.games.rulecraft.rules.ruleset import Ruleset


@dataclass(frozen=True)
class RulesPublished:
    """The base rules, or a patch. A patch freezes a running game."""

    ruleset: Ruleset
    draft: int | None = None
    emergency: bool = False
