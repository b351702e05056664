"""The base of what the hub shows, in a template or as JSON."""

from dataclasses import dataclass, field
from typing import dataclass_transform


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class View:
    """Each subclass is a keyword-only dataclass. A field ``klass`` is ``class`` in JSON."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Given no docstring, dataclass() slowly makes one up, which would reach the schema.
        written, cls.__doc__ = cls.__doc__, "-"
        dataclass(kw_only=True)(cls)
        cls.__doc__ = written
        # On the field, since an alias generator would also rename those of nested dataclasses.
        if klass := vars(cls)["__dataclass_fields__"].get("klass"):
            klass.metadata = {**klass.metadata, "serialization_alias": "class"}
