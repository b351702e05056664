"""Standard output that can take any name, whatever the terminal's encoding."""

import codecs
import io
import sys


def never_fail_to_encode() -> None:
    """A character that the encoding lacks is written as an escape, as on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # ASCII is only what Python assumes where no locale is set. Click takes it for UTF-8 too.
        is_unset = codecs.lookup(sys.stdout.encoding).name == "ascii"
        encoding = "utf-8" if is_unset else sys.stdout.encoding
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
