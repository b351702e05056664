"""The check of a name or a note that somebody typed."""

import unicodedata

from hub.errors import Invalid
from hub.words.sentences import _, ngettext


def one_line(text: str, what: str, limit: int) -> str:
    """Tidy text as people type or paste it, and refuse what cannot be shown.

    ``what`` is its label, already translated, as ``_("name")``.
    """
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if not line:
        sentence = _(
            "The %(what)s is empty; give it 1 to %(limit)s characters.", what=what, limit=limit
        )
        raise Invalid("wrong_text_length", sentence)
    if len(line) > limit:
        sentence = ngettext(
            "The %(what)s has %(num)s character; give it 1 to %(limit)s.",
            "The %(what)s has %(num)s characters; give it 1 to %(limit)s.",
            len(line),
            what=what,
            limit=limit,
        )
        raise Invalid("wrong_text_length", sentence)
    kinds = {unicodedata.category(character) for character in line}
    if kinds & {"Cc", "Cs"}:
        sentence = _("The %(what)s holds a control character; type it again without.", what=what)
        raise Invalid("control_character", sentence)
    if kinds <= {"Cf", "Zs"}:
        sentence = _("The %(what)s is invisible; give it at least one letter.", what=what)
        raise Invalid("invisible_text", sentence)
    return line
