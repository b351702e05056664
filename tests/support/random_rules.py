"""Hypothesis strategies for changes, as JSON."""

from hypothesis import strategies as st

from hub.games.rulecraft.patching.catalogue import TEMPLATES

CLASSES = ["fighter", "wizard", "thief"]
COLORS = st.sampled_from(["red", "white", "blue"])
few = st.integers(0, 3)
per = st.sampled_from(["once", "level", "level-gap", "red", "blue"])


def some_of(**optional):
    return st.fixed_dictionaries({}, optional=optional)


def effect(name, **fields):
    return st.fixed_dictionaries({"effect": st.just(name), **fields})


whos = some_of(klass=st.sampled_from(CLASSES), max_level=st.integers(1, 3), leader=st.booleans())
whens = some_of(
    against=whos,
    standing=st.sampled_from(["lower", "equal", "higher"]),
    hand=st.sampled_from(["rainbow", "one-color"]),
    after_tie=st.booleans(),
)
powers = st.sampled_from(["duel", "illusion", "pickpocket", "immunity"])
effects = st.one_of(
    effect("chip-value", color=COLORS, points=few),
    effect("bonus", points=st.integers(-3, 3), per=per),
    effect("reward", chips=few, per=per),
    effect("places", places=few),
    effect("permission", power=powers, allowed=st.booleans()),
)
sentences = st.fixed_dictionaries(
    {"block": st.just("sentence"), "name": st.just("Any"), "who": whos, "effect": effects},
    optional={"when": whens, "cap": few, "minutes": st.integers(1, 2)},
)


@st.composite
def templates(draw):
    template = draw(st.sampled_from(list(TEMPLATES.values())))
    value = None if template.default is None else draw(st.integers(template.minimum, 4))
    return {"template": template.id, "value": value}


changes = st.one_of(
    templates(),
    templates(),
    st.fixed_dictionaries({"rule": sentences}),
    st.fixed_dictionaries({"repeal": st.sampled_from(["rage", "illusion", "teams", "raid"])}),
)
