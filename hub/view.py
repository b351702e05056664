"""The base of what the hub shows, in a template or as JSON."""

from dataclasses import dataclass, field, fields
from typing import Any, cast, dataclass_transform


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class View:
    """Each subclass is a keyword-only dataclass. A field ``klass`` is ``class`` in JSON."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Given no docstring, dataclass() slowly makes one up, which would reach the schema.
        written, cls.__doc__ = cls.__doc__, "-"
        dataclass(kw_only=True, repr=False)(cls)
        cls.__doc__ = written
        # On the field, since an alias generator would also rename those of nested dataclasses.
        if klass := vars(cls)["__dataclass_fields__"].get("klass"):
            klass.metadata = {**klass.metadata, "serialization_alias": "class"}

    def __repr__(self) -> str:
        """One for all, since ``dataclass`` would compile one for each view at every start."""
        values = (f"{it.name}={getattr(self, it.name)!r}" for it in fields(cast(Any, self)))
        return f"{type(self).__qualname__}({', '.join(values)})"
