"""What pydantic found wrong, in the reader's language."""

import re

from pydantic import ValidationError

from hub.words import ENGLISH, N_, _, language, listed
from table_node.messages import BadUid

# By pydantic's name for the fault. The values are those that it gives.
FAULTS = {
    "missing": N_("Field required"),
    **dict.fromkeys(
        ("extra_forbidden", "unexpected_keyword_argument"), N_("Extra inputs are not permitted")
    ),
    "union_tag_not_found": N_("Field required: %(discriminator)s"),
    "union_tag_invalid": N_("Input should be %(expected)s"),
    "json_invalid": N_("Invalid JSON: %(error)s"),
    "literal_error": N_("Input should be %(expected)s"),
    "greater_than": N_("Input should be greater than %(gt)s"),
    "greater_than_equal": N_("Input should be greater than or equal to %(ge)s"),
    "less_than": N_("Input should be less than %(lt)s"),
    "less_than_equal": N_("Input should be less than or equal to %(le)s"),
    "finite_number": N_("Input should be a finite number"),
    "string_type": N_("Input should be a valid string"),
    **dict.fromkeys(
        ("int_type", "int_parsing", "int_from_float"), N_("Input should be a valid integer")
    ),
    **dict.fromkeys(("float_type", "float_parsing"), N_("Input should be a valid number")),
    **dict.fromkeys(("bool_type", "bool_parsing"), N_("Input should be a valid boolean")),
    **dict.fromkeys(("list_type", "tuple_type"), N_("Input should be a valid array")),
    **dict.fromkeys(("dict_type", "model_type", "dataclass_type"), N_("Input should be an object")),
    **dict.fromkeys(
        ("too_short", "string_too_short"), N_("Too short; the least is %(min_length)s")
    ),
    **dict.fromkeys(("too_long", "string_too_long"), N_("Too long; the most is %(max_length)s")),
}


def first_fault(error: ValidationError) -> tuple[str, str]:
    """Where it is, and what it is."""
    fault = error.errors(include_url=False)[0]
    place = ".".join(str(part)[:40] for part in fault["loc"])
    values = {**fault.get("ctx", {})}
    if isinstance(cause := values.get("error"), BadUid):
        return place, _(
            "%(text)r is not a tag UID; write 4, 7, 8 or 10 bytes in hex, like 04:A1:B2:C3",
            text=cause.text,
        )
    if fault["type"] == "value_error":  # A game's own check, in its own words.
        return place, str(cause)
    if fault["type"] not in FAULTS:
        # Translators: the code is a library's name for a rare fault.
        rare = _("Input is not valid: %(code)s", code=fault["type"])
        return place, fault["msg"] if language() is ENGLISH else rare
    if expected := values.get("expected") or values.get("expected_tags"):
        values["expected"] = listed(re.split(", | or ", expected), "or")
    return place, _(FAULTS[fault["type"]], **values)
