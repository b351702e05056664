"""Buffers that are made once, so that polling leaves a Pico no garbage to stop and collect."""

_LONGEST = 25  # The PN5180's longest command.


class Buffers:
    def __init__(self, fill: int = 0) -> None:
        self._fill = bytes((fill,))
        self._made = [bytearray(self._fill * length) for length in range(_LONGEST + 1)]

    def of(self, length: int) -> bytearray:
        """The same one each time, unless it is longer than any that a sound frame needs."""
        return self._made[length] if length <= _LONGEST else bytearray(self._fill * length)
