"""The small words that French and Spanish spell otherwise before a vowel.

Only a value can tell which spelling is right, so no translator can write it.
"""

import re
from collections.abc import Mapping

# A name may stand in a tag, or after an isolating mark.
_OPENING = r"(?:<[^>]*>|\u2068)*"
# Not h or y, of which only some elide, and not a letter alone, such as a side's.
_VOWEL = re.compile(_OPENING + r"[aàâeéèêiîïoôœu]\w", re.IGNORECASE)
_SOUND_OF_I = re.compile(_OPENING + r"h?[ií](?![aeoáéó])\w", re.IGNORECASE)
_ELIDES = re.compile(r"\b([Dd]|[Qq]u)e (?=(?:<[^>]*>)*%\((\w+)\)s)")
_AND = re.compile(r" y (?=(?:<[^>]*>)*%\((\w+)\)s)")


def elided(sentence: str, values: Mapping[str, object]) -> str:
    """French "de" and "que" lose their e before Alice, and keep it before Bruno."""
    return _ELIDES.sub(
        lambda it: f"{it[1]}\u2019" if _VOWEL.match(str(values.get(it[2], ""))) else it[0], sentence
    )


def with_spanish_ands(sentence: str, values: Mapping[str, object]) -> str:
    return _AND.sub(lambda it: f" {spanish_and(str(values.get(it[1], '')))} ", sentence)


def spanish_and(following: str) -> str:
    """It is "Ana y Luis", but "Ana e Inés"."""
    return "e" if _SOUND_OF_I.match(following) else "y"
