"""The errors that a driver raises."""


class ReaderFault(Exception):
    """The reader chip is dead or hung. Radio noise is never this: drivers retry through it."""


class Overheated(ReaderFault):
    """The chip has switched its field off to save itself. It needs time, not a reset."""
