"""Tells a new tap from a tag that was left lying."""

# A tag at the edge of the field comes and goes faster than a hand lifts it and taps again.
FLICKER_S = 0.3
# A reader that has just got power may say that it is empty before it finds what lies on it.
WAKING_S = 2.0


class Taps:
    """One reader's. Times are monotonic seconds."""

    def __init__(self) -> None:
        self._last: str | None = None
        self._lying = False
        self._same_until = 0.0
        self._has_looked = False
        self._plugged = False

    def see(self, uid: str | None, now: float) -> str | None:
        """Take what is on the reader, and return it if it has just been tapped."""
        if not self._has_looked:  # It was there before the table started.
            self._last, self._lying, self._has_looked = uid, uid is not None, True
        elif not self._plugged and self._lying:
            self._lying, self._same_until = False, now + WAKING_S
        self._plugged = True
        if uid is None:
            if self._lying:
                self._lying, self._same_until = False, now + FLICKER_S
            return None
        is_same = uid == self._last and (self._lying or now < self._same_until)
        self._last, self._lying = uid, True
        return None if is_same else uid

    def unplug(self) -> None:
        self._plugged = False
