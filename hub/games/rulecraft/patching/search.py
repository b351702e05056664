"""The templates that answer a player's words, best first."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from hub.games.rulecraft.patching.reading import ideas_in
from hub.games.rulecraft.patching.vocabulary import (
    MOST_WORDS,
    answers,
    last_resorts,
    likeliest,
    of_the_reader,
)
from hub.words import has_han

MOST_FOUND = 8
QUOTED = 3  # So many words in a row are taken for a quotation from the rule.


def search(query: str, texts: Mapping[str, str]) -> list[str]:
    """Their ids. ``texts`` has what each one says, in the reader's language."""
    for known in likeliest(query):
        ideas = ideas_in(query, known)
        scores = {it: _by_ideas(ideas, answers().get(it, ())) for it in texts}
        if any(scores.values()):
            break
    words_of = of_the_reader().words_of
    words = words_of(query)
    # What a sentence says cannot tell "thieves are weak" from its opposite, so it comes last.
    if not any(scores.values()):
        scores = _by_sentences(words, texts)
    for it in texts:
        if words == words_of(it):
            scores[it] += len(words) + MOST_WORDS
        elif len(words) >= QUOTED and " ".join(words) in " ".join(words_of(texts[it], None)):
            scores[it] += len(words)
    found = sorted((it for it in texts if scores[it]), key=lambda it: -scores[it])
    broad = next((templates for idea, templates in last_resorts().items() if idea in ideas), [])
    return found[:MOST_FOUND] or [it for it in broad if it in texts]


def for_all(queries: Iterable[str], texts: Mapping[str, str]) -> list[str]:
    """The best for each, then the second best for each, and so on."""
    ranks = zip_longest(*(search(it, texts) for it in queries))
    return [*dict.fromkeys(it for rank in ranks for it in rank if it)]


def _by_ideas(ideas: set[str], answers: Iterable[str]) -> float:
    """Its best match, and a little for each other."""
    matches = []
    for place, answer in enumerate(answers):
        terms = answer.split()
        wanted = [it for it in terms if not it.startswith("!")]
        if ideas.issuperset(wanted) and ideas.isdisjoint(it[1:] for it in terms if it[0] == "!"):
            size = sum(2 if it.endswith(("-weak", "-strong")) else 1 for it in wanted)
            matches.append(size - place / 20)
    return max(matches) + (len(matches) - 1) / 10 if matches else 0


def _by_sentences(words: list[str], texts: Mapping[str, str]) -> dict[str, float]:
    """For a moderator who types words from the rule, perhaps not yet in full."""
    known = of_the_reader()
    said = {it: known.words_of(f"{it} {text}", None) for it, text in texts.items()}
    wanted = {*map(known.stem, words)} - known.plain
    having = [
        it for it in said if all(any(each.startswith(word) for each in said[it]) for word in wanted)
    ]
    is_telling = (
        any(len(word) > 2 or has_han(word) for word in wanted) and len(having) <= MOST_FOUND
    )
    return {it: float(is_telling and it in having) for it in texts}
