"""The facts of a game, as the log stores them. Class and field names are the stored format."""

from hub.games.rulecraft.announcements.events import AnnouncementEvent
from hub.games.rulecraft.balance.events import BalanceHidden
from hub.games.rulecraft.check_in.events import CheckInEvent
from hub.games.rulecraft.desk.events import DeskEvent
from hub.games.rulecraft.duels.events import DuelEvent
from hub.games.rulecraft.feedback.complaints import FeedbackEvent
from hub.games.rulecraft.forecast.events import ForecastKept
from hub.games.rulecraft.patching.drafts import DraftEvent
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.phones.events import ChallengeEvent
from hub.games.rulecraft.play.events import PlayEvent
from hub.games.rulecraft.poll.events import PollEvent
from hub.games.rulecraft.rulings.events import RulingMade
from hub.games.rulecraft.self_service.events import OfferEvent
from hub.games.rulecraft.stashes.events import ChipsMoved
from hub.games.rulecraft.triggers.events import Triggered

GameEvent = (
    PlayEvent
    | CheckInEvent
    | DuelEvent
    | ChallengeEvent
    | DeskEvent
    | ChipsMoved
    | OfferEvent
    | RulesPublished
    | Triggered
    | AnnouncementEvent
    | RulingMade
    | DraftEvent
    | ForecastKept
    | BalanceHidden
    | FeedbackEvent
    | PollEvent
)
