"""What only this hub can derive, and the seal that a code has in a link.

A code is short enough to type, so guesses at it are limited, and a guesser can keep a whole network
waiting. A seal is too long to guess. A sealed code is therefore no guess, and never waits.
"""

import base64
import hmac
import unicodedata

from flask import current_app

MARK = "~"
SEAL_BYTES = 10


def sign(subject: str) -> bytes:
    return hmac.digest(current_app.config["CODE_KEY"].encode(), subject.encode(), "sha256")


def sealed(code: str) -> str:
    return code + MARK + base64.b32encode(sign(f"seal {code}")[:SEAL_BYTES]).decode()


def is_sealed(given: str) -> bool:
    """Whether this hub put it in a link. It may have lapsed since."""
    return given.isascii() and hmac.compare_digest(given, sealed(given.partition(MARK)[0]))


def letters_of(given: str) -> str:
    """A code in capitals, without its seal or spacing."""
    # NFKC, since an East Asian keyboard types full-width letters.
    typed = unicodedata.normalize("NFKC", given.partition(MARK)[0])
    return "".join(filter(str.isalnum, typed.upper()))
