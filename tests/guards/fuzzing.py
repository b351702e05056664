"""What the fuzz tests share. ``FUZZ=50 pytest tests/guards -k fuzz`` tries 50 times as much."""

import os
import sqlite3
from contextlib import closing, contextmanager
from functools import partial

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from hub.games.rulecraft.patching.catalogue import TEMPLATES

TIMES = int(os.getenv("FUZZ", "1"))

edges = st.sampled_from([-1, 0, 1000, 1001, 2**31, 2**53, 2**63, -(2**63) - 1, 10**400])
numbers = st.one_of(st.integers(1, 4), st.integers(1, 4), st.integers(0, 9), edges)
WORDS = ["fighter", "wizard", "thief", "class", "rage", "teams", "game", "max_bid", "#ffc020"]
ODD = ["", " ", "\0", "\ud800", "²", "İ" * 20, "x" * 301, "%s{0}", "01020304", "class:thief"]
texts = st.one_of(*map(st.sampled_from, (WORDS, list(TEMPLATES), ODD)), st.text(max_size=8))
junk = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


def effort(examples):
    """Unless asked for more, always the same examples, so that a change is judged by itself."""
    return settings(
        max_examples=examples * TIMES,
        derandomize=TIMES == 1,
        suppress_health_check=list(HealthCheck),
    )


def shaped_like(schema, root=None):
    """JSON of the right shape but with any values, which gets past the first checks."""
    root = root or schema
    inner = partial(shaped_like, root=root)
    match schema:
        case {"$ref": name}:
            return inner(root["$defs"][name.rpartition("/")[2]])
        case {"const": value}:
            return st.just(value)
        case {"enum": values}:
            return st.sampled_from(values)
        case {"anyOf": options} | {"oneOf": options}:
            return st.one_of(*map(inner, options))
        case {"properties": fields}:
            tags = [name for name, field in fields.items() if "const" in field]
            needed = {name: inner(fields[name]) for name in [*schema.get("required", []), *tags]}
            rest = {name: inner(field) for name, field in fields.items() if name not in needed}
            return st.fixed_dictionaries(needed, optional=rest)
        case {"additionalProperties": values}:
            keys = inner(schema.get("propertyNames", {"type": "string"}))
            return st.dictionaries(keys, inner(values), max_size=3)
        case {"prefixItems": places}:
            return st.tuples(*map(inner, places)).map(list)
        case {"items": items}:
            return st.lists(inner(items), max_size=3)
    return {
        "integer": numbers,
        "number": numbers | st.floats(),
        "string": texts,
        "boolean": st.booleans(),
        "null": st.none(),
    }[schema["type"]]


@st.composite
def spoiled(draw, value):
    """The same JSON with one part, at any depth, changed or left out."""
    if not (value and isinstance(value, dict | list)) or draw(st.integers(0, 9)) == 9:
        return draw({int: numbers, str: texts}.get(type(value), junk) | junk)
    copy = value.copy()
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 9)) == 9:
        del copy[key]
    else:
        copy[key] = draw(spoiled(copy[key]))
    return copy


@contextmanager
def undone(hub):
    """Put the room back afterwards, which is far quicker than making another."""
    (database,) = (it for it in vars(hub.log).values() if isinstance(it, sqlite3.Connection))
    with closing(sqlite3.connect(":memory:")) as copy:
        database.backup(copy)
        changes, links = database.total_changes, dict(hub.floor.links)
        try:
            yield
        finally:
            for name in [it for it in hub.app.extensions if it.startswith("limit:")]:
                del hub.app.extensions[name]
            if database.total_changes != changes:
                reread(hub)
                copy.backup(database)
                hub.floor.links |= links
                reread(hub)


def reread(hub):
    """As a restart does: whatever was accepted must load again."""
    with hub.room.looking():
        hub.room._load()
