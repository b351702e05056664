"""What pydantic found wrong, in the reader's language. A rare fault keeps pydantic's English."""

import re

from pydantic import ValidationError

from hub.words import N_, _, listed

# By pydantic's name for the fault. The values are those that it gives.
FAULTS = {
    "missing": N_("Field required"),
    "extra_forbidden": N_("Extra inputs are not permitted"),
    "json_invalid": N_("Invalid JSON: %(error)s"),
    "literal_error": N_("Input should be %(expected)s"),
    "greater_than": N_("Input should be greater than %(gt)s"),
    "greater_than_equal": N_("Input should be greater than or equal to %(ge)s"),
    "less_than_equal": N_("Input should be less than or equal to %(le)s"),
    "finite_number": N_("Input should be a finite number"),
    "string_type": N_("Input should be a valid string"),
    **dict.fromkeys(("int_type", "int_parsing"), N_("Input should be a valid integer")),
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
    if fault["type"] not in FAULTS:
        return place, str(values["error"]) if fault["type"] == "value_error" else fault["msg"]
    if "expected" in values:
        values["expected"] = listed(re.split(", | or ", values["expected"]), "or")
    return place, _(FAULTS[fault["type"]], **values)
