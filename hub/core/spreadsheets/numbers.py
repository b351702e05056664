"""Whole numbers, as a cell's format may have dressed them."""

import re
from decimal import Decimal


def whole_number(cell: str) -> int | None:
    """7, 7.0, 7,00 or 7E+00. Not 1E+01, which may have been 12, nor 1.000, which may be 1000."""
    if not re.fullmatch(r"\d{1,9}([.,]0{1,2})?|\d([.,]\d{1,15})?[eE]\+0?\d", cell):
        return None
    number = Decimal(cell.replace(",", "."))
    shows_units = int(number.as_tuple().exponent) <= 0
    return int(number) if shows_units and number == int(number) else None
