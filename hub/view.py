"""The base of what the hub shows, in a template or as JSON."""

from dataclasses import dataclass, field
from typing import Any, dataclass_transform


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

    # TRANSITION: so that a reader which still takes this for a dict goes on working.
    def __getitem__(self, key: str) -> Any:
        return vars(self)["klass" if key == "class" else key]

    def keys(self) -> list[str]:
        return ["class" if it == "klass" else it for it in vars(self)]

    def __or__(self, more: Any) -> Any:
        return {**self, **more}

    def __ror__(self, more: Any) -> Any:
        return {**more, **self}
