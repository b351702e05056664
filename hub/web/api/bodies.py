"""Reading a request's JSON body, or its query."""

from typing import TypeVar, get_origin

from flask import request
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hub.errors import Invalid
from hub.faults import first_fault
from hub.words import _

MAX_KEY = 100
MAX_VALUES = 50_000
MANY_FAULTS = 1000


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class Keyed(Body):
    """Its ``key`` does what an Idempotency-Key header would."""

    key: str | None = Field(default=None, min_length=1, max_length=MAX_KEY)


class NameBody(Body):
    name: str


B = TypeVar("B", bound=Body)
Q = TypeVar("Q", bound=BaseModel)


def body(model: type[B]) -> B:
    data = request.get_data() or b"{}"
    if data.count(b",") > MAX_VALUES:  # Pydantic keeps the interpreter while it looks at them.
        sentence = _("The request is too long a list; keep to %(most)s values.", most=MAX_VALUES)
        raise Invalid("too_many_values", sentence)
    try:
        return model.model_validate_json(data)
    except ValidationError as error:
        raise _wrong(error) from None


def query(model: type[Q]) -> Q:
    fields = model.model_fields.items()
    lists = {it.alias or name for name, it in fields if get_origin(it.annotation) is list}
    given = {name: sent if name in lists else sent[0] for name, sent in request.args.lists()}
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise _wrong(error) from None


def _wrong(error: ValidationError) -> Invalid:
    if error.error_count() < MANY_FAULTS:
        why = ": ".join(filter(None, first_fault(error)))
    else:  # Even listing so many would hold the tables up.
        why = _("%(count)s faults", count=error.error_count())
    sentence = _("The request is wrong (%(why)s); correct it and resend.", why=why)
    return Invalid("bad_request_body", sentence)
