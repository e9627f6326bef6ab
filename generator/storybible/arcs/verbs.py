"""Conjugates a simulator's imperative, such as “Pour wine”, to follow its actor's name."""

import re

from storybible.text.lexicon import word_set

# Verbs that seldom open a sentence as nouns. Any other verb is recognised by the object after it.
_VERBS = word_set("""
    accept accuse admit agree announce answer apologise apologize approach argue arrive ask attack avoid be
    beg betray blame borrow bribe bring buy call carry challenge chat check climb comfort complain confess
    confide confront consider continue cry decide defend demand deny discover discuss do drink eat eavesdrop
    embrace enter examine explain fetch fight find flee flirt follow forgive get give go greet have hear
    help hide hold ignore inspect insult interrupt invite join keep kill kiss laugh learn leave lie listen
    look make meet mention move notice observe offer overhear pay persuade plead pour praise pray propose
    put read realise realize recall refill refuse remember return reveal say scan search see seek sell send
    serve share shout sing sit speak stand stay steal take talk tell thank think threaten try visit wait
    walk warn watch whisper withdraw write""")
_OBJECT_OPENERS = word_set("a an the his her their some everyone himself herself")
_NOT_VERBS = _OBJECT_OPENERS | word_set("""
    about above after against all along alone among and around at before behind below beneath beside between
    both but by during even for from half if in inside into later meanwhile near next now off on once only
    outside over since so soon still then there through to today tonight under until up upon when where
    while with without yet""")
_IRREGULAR = {"be": "is", "have": "has"}
_INFLECTED = re.compile(r"(?:[^s]s|[^e]ed|ing|ly)$")


def as_predicate(command: str, names: frozenset[str]) -> str | None:
    """Return a description as a third-person predicate, or None if it does not start with a verb."""
    first, _, rest = command.partition(" ")
    verb, next_word = first.lower().rstrip(".!"), rest.partition(" ")[0].strip(".,")
    if first in names or not (verb.isascii() and verb.isalpha()) or verb in _NOT_VERBS:
        return None
    has_object = next_word in _OBJECT_OPENERS or next_word in names
    if verb in _VERBS or (has_object and not _INFLECTED.search(verb)):
        return f"{_third_person(verb)} {rest}".strip()
    if (has_object and verb.endswith(("s", "ed"))) or any(verb == _third_person(known) for known in _VERBS):
        return f"{verb} {rest}".strip()
    return None


def _third_person(verb: str) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return _IRREGULAR.get(verb) or verb + ("es" if re.search(r"(?:s|x|z|ch|sh|o)$", verb) else "s")
