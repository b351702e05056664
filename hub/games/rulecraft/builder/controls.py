"""What a form is made of. Each control shows one part of the work, and knows how to change it.

So a part that nobody touches is never read back from a field, and cannot be lost.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar, cast

from hub.games.rulecraft.builder.work import Work
from hub.games.rulecraft.rules.limits import MAX_SECONDS
from hub.view import View
from hub.words import _

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Slot(Generic[T]):
    """A part of the work. ``put`` gives the whole work, with another value in its place."""

    name: str
    value: T
    put: Callable[[T], Work]

    def derived(self, name: str, value: U, back: Callable[[U], T]) -> "Slot[U]":
        return Slot(f"{self.name}.{name}".strip("."), value, lambda it: self.put(back(it)))

    def seen_as(self, value: U, back: Callable[[U], T]) -> "Slot[U]":
        return self.derived("", value, back)

    def __getitem__(self, part: str | int) -> "Slot[Any]":
        """A field of a block, or a place in a tuple."""
        whole: Any = self.value
        if isinstance(part, str):
            return self.derived(part, getattr(whole, part), lambda it: replace(whole, **{part: it}))
        before, after = whole[:part], whole[part + 1 :]
        return self.derived(str(part), whole[part], lambda it: cast(T, (*before, it, *after)))


class Control(View):
    """``options`` are a list's values and words, under headings. ``apply`` takes what the page
    sent, and gives None if that is nothing which this control offers."""

    kind: Literal["select", "number", "text", "color", "checkbox", "button", "remove"]
    name: str
    label: str
    apply: Callable[[str], Work | None]
    value: str = ""
    options: dict[str, dict[str, str]] = field(default_factory=dict)
    hint: str = ""
    least: int = 0
    most: int = MAX_SECONDS
    required: bool = False
    wide: bool = False
    labelled: bool = True


class Group(View):
    """A ``more`` is folded away, unless something in it is ``in_use``."""

    kind: Literal["section", "card", "row", "more"]
    name: str
    label: str
    parts: list["Control | Group"]
    in_use: bool = False


Part = Control | Group


def controls_in(parts: list[Part]) -> Iterator[Control]:
    for part in parts:
        yield from controls_in(part.parts) if isinstance(part, Group) else [part]


def section(name: str, label: str, *parts: Part) -> Group:
    return Group(kind="section", name=name, label=label, parts=[*parts])


def card(name: str, label: str, *parts: Part) -> Group:
    return Group(kind="card", name=name, label=label, parts=[*parts])


def row(name: str, label: str, *parts: Part) -> Group:
    return Group(kind="row", name=name, label=label, parts=[*parts])


def more(name: str, label: str, *parts: Part, in_use: object = False) -> Group:
    return Group(kind="more", name=name, label=label, parts=[*parts], in_use=bool(in_use))


def wide(control: Control) -> Control:
    return replace(control, wide=True)


def bare(control: Control) -> Control:
    """For one that reads as part of a sentence. Its label is only spoken."""
    return replace(control, labelled=False)


def worded(labels: Mapping[T, str]) -> dict[T, str]:
    return {value: _(label) for value, label in labels.items()}


def choice(
    slot: Slot[T],
    label: str,
    options: Mapping[T, str],
    headed: Mapping[str, Mapping[T, str]] | None = None,
    misfit: str | None = None,
) -> Control:
    """A value that is not on offer stays, called ``misfit``, until somebody picks another."""
    groups = {heading: it for heading, it in {"": options, **(headed or {})}.items() if it}
    values = {_sent(value): value for it in groups.values() for value in it}
    if (chosen := _sent(slot.value)) not in values:
        groups[_("Does not fit here")] = {slot.value: misfit or chosen}
    return Control(
        kind="select",
        name=slot.name,
        label=label,
        value=chosen,
        options={
            heading: {_sent(value): words for value, words in it.items()}
            for heading, it in groups.items()
        },
        apply=lambda sent: slot.put(values[sent]) if sent in values and sent != chosen else None,
    )


def number(slot: Slot[Any], label: str, least: int = 0, blank: str | None = None) -> Control:
    """One that may be left empty says with ``blank`` what that means."""
    least = min(least, least if slot.value is None else slot.value)

    def apply(sent: str) -> Work | None:
        if re.fullmatch(r"-?[0-9]{1,9}", sent) and int(sent) >= least:
            return slot.put(int(sent))
        return slot.put(None) if blank and not sent else None

    return Control(
        kind="number",
        name=slot.name,
        label=label,
        value=_sent(slot.value),
        hint=blank or "",
        least=least,
        required=not blank,
        apply=apply,
    )


def text(slot: Slot[str], label: str, most: int, blank: str = "") -> Control:
    return Control(
        kind="text",
        name=slot.name,
        label=label,
        value=slot.value,
        hint=blank,
        most=most,
        required=not blank,
        wide=True,
        apply=slot.put,
    )


def color(slot: Slot[str], label: str) -> Control:
    return Control(kind="color", name=slot.name, label=label, value=slot.value, apply=slot.put)


def checkbox(slot: Slot[bool], label: str) -> Control:
    return Control(
        kind="checkbox",
        name=slot.name,
        label=label,
        value=_sent(slot.value or None),
        wide=True,
        apply=lambda sent: slot.put(bool(sent)),
    )


def button(slot: Slot[T], name: str, label: str, value: T, hint: str = "") -> Control:
    return Control(
        kind="button",
        name=f"{slot.name}.{name}".strip("."),
        label=label,
        hint=hint,
        wide=True,
        apply=lambda _sent: slot.put(value),
    )


def remover(slot: Slot[tuple[T, ...]], place: int, label: str) -> Control:
    rest = (*slot.value[:place], *slot.value[place + 1 :])
    return replace(button(slot, f"{place}.remove", label, rest), kind="remove")


def _sent(value: object) -> str:
    return "" if value is None else str(value)
