"""How a room plays, and what each way uses. Pages offer nothing else, but every address works."""

from typing import Literal

Way = Literal["phones", "phones-and-chips", "paper", "tables"]
# "tables" stands for all that goes with them: the kit of tags, badges, trays and the broker.
Means = Literal["tables", "phones", "paper"]

# A room that has not said may use anything, and so may one with tables.
USES: dict[Way | None, set[Means]] = {
    None: {"tables", "phones", "paper"},
    "tables": {"tables", "phones", "paper"},
    "phones-and-chips": {"phones"},
    "phones": {"phones"},
    "paper": {"paper"},
}
