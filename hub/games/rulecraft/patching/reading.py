"""The ideas in what a player wrote, by one language's vocabulary."""

from collections.abc import Iterator, Sequence

from hub.games.rulecraft.patching.vocabulary import Vocabulary

ANY_CLASS = "a-class"
_NEGATION_REACH, _LATE_NEGATION_REACH, _WISH_REACH = 3, 2, 5
_OUTCRY = 3  # So few words leave no room for another subject.
# What each says of a class that comes before it, and then of one that comes after.
_VERDICTS = {
    "weak": ("weak", "weak"),
    "strong": ("strong", "strong"),
    "beats": ("strong", "weak"),
    "loses-to": ("weak", "strong"),
}
_OPPOSITES = {"weak": "strong", "strong": "weak", "beats": "loses-to", "loses-to": "beats"}
# An order says what is wrong now, whereas a wish, such as "should be strong", says its opposite.
_ORDERS = {"buff": "weak", "nerf": "strong"}


def ideas_in(text: str, known: Vocabulary) -> set[str]:
    stems = [_understood(it, known) for it in known.words_of(text)]
    found = _verdicts_first([*_ideas(stems, known)])
    # What is said of a power is said of its class.
    of_classes = [
        _OPPOSITES.get(it, it) if is_wished else known.powers.get(it, it) for it, is_wished in found
    ]
    ideas = {it for it, _ in found}
    if not ideas.isdisjoint(known.classes):
        ideas.add(ANY_CLASS)
    elif of_classes in (["weak"], ["strong"]) and len(stems) <= _OUTCRY:
        of_classes = [*known.classes, *of_classes]  # "So OP!" may be about any of them.
    if verdicts := {*_verdicts(of_classes, known.classes)}:
        ideas -= _VERDICTS.keys()  # They are about those classes, and not about the speaker.
    return ideas | verdicts


def _verdicts_first(found: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Chinese says "wizards than fighters strong", which is read as "wizards strong fighters"."""
    for place in range(len(found) - 2):
        than, _other, verdict = (it for it, _ in found[place : place + 3])
        if than == "than" and verdict in _VERDICTS:
            found[place], found[place + 2] = found[place + 2], found[place]
    return found


def _understood(word: str, known: Vocabulary) -> str:
    """Its stem, or that of the word which it misspells or begins."""
    if (own := known.stem(word)) in known.stems or len(word) < 4:
        return own
    from rapidfuzz import distance, process  # Here, since most hubs never see a search.

    alike = [it for it in known.spellings if it[0] == word[0]]
    # Most short words are one letter from another, as "watch" is from "witch". So among those
    # only a swap is a typo, or with five letters one that is missing or extra.
    near = [
        it
        for it in alike
        if len(word) > 5 or sorted(it) == sorted(word) or (len(word) == 5 and len(it) != 5)
    ]
    slips = 1 if len(word) < 8 else 2
    for form in (word, word.removesuffix("s")):
        if best := process.extractOne(form, near, scorer=distance.OSA.distance, score_cutoff=slips):
            return known.spellings[best[0]]
    return next((known.spellings[it] for it in alike if it.startswith(word)), own)


def _ideas(stems: Sequence[str], known: Vocabulary) -> Iterator[tuple[str, bool]]:
    """Each with whether it is a verdict that is only wished for."""
    place = unread = 0
    while place < len(stems):
        for length in range(known.longest_phrase, 0, -1):
            phrase = (*stems[place : place + length],)
            if found := known.ideas_of(phrase):
                before = stems[max(unread, place - _NEGATION_REACH) : place]
                is_fact = not known.too.isdisjoint(before[-1:])
                after = stems[place + len(phrase) :][:_LATE_NEGATION_REACH]
                is_negated = not is_fact and (
                    not known.negations.isdisjoint(before)
                    or (_is_a_verb(found) and not known.late_negations.isdisjoint(after))
                )
                is_wished = not is_fact and _is_wished(stems[:place], known)
                for it in found:
                    idea = _ORDERS.get(it, it)
                    idea = _OPPOSITES.get(idea, idea) if is_negated else idea
                    yield idea, is_wished and it in _VERDICTS
                place += len(phrase) - 1
                unread = place + 1
                break
        place += 1


def _is_a_verb(ideas: Sequence[str]) -> bool:
    return "beats" in ideas or "loses-to" in ideas


def _is_wished(earlier: Sequence[str], known: Vocabulary) -> bool:
    for word in reversed(earlier[-_WISH_REACH:]):
        if word in known.links or word in known.wishes:
            return word in known.wishes
    return False


def _verdicts(ideas: Sequence[str], classes: Sequence[str]) -> Iterator[str]:
    """Which classes are called weak or strong: "nerf fighters", "thieves lose to wizards"."""
    verdicts: dict[str, str | None] = {}
    waiting: list[str] = []
    for_the_next, is_an_order = None, False
    for idea in ideas:
        if idea in classes:
            verdicts[idea] = verdicts.get(idea) or for_the_next
            if not is_an_order:
                waiting.append(idea)
        elif idea in _VERDICTS:
            of_those_before, for_the_next = _VERDICTS[idea]
            verdicts |= dict.fromkeys(waiting, of_those_before)
            if waiting:  # A class that follows is what they are measured against.
                for_the_next = _OPPOSITES[of_those_before]
            is_an_order, waiting = not waiting, []
    yield from (f"{klass}-{verdict}" for klass, verdict in verdicts.items() if verdict)
