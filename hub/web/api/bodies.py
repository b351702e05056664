"""Reading a request's JSON body."""

from typing import TypeVar

from flask import request
from pydantic import BaseModel, ConfigDict, ValidationError

from hub.errors import Invalid
from table_node.messages import explain

MAX_KEY = 100


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


B = TypeVar("B", bound=Body)


def body(model: type[B]) -> B:
    try:
        return model.model_validate_json(request.get_data() or b"{}")
    except ValidationError as error:
        raise Invalid(f"The request is wrong ({explain(error)}); correct it and resend.") from None


class NameBody(Body):
    name: str
