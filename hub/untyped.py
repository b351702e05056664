"""The room as plain data, for the API and the pages. Call views inside ``room.looking()``.

Each view lists what it shows. A table's bids reach a view only through its lights.
"""

from typing import Any

Untyped = dict[str, Any]
