"""The evidence for and against two sets of spellings being one person's."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from storybible.names.company import Company
from storybible.names.given_names import is_given_name
from storybible.names.model import Tie
from storybible.names.people import CLEAR, LOOSE_TIES, Person, Spelling, Style
from storybible.names.ranking import Features

# Two spellings of one name seem to clash, or to touch, once in this many uses, by a slip or a wrong parse.
USES_PER_FALSE_CLASH, USES_PER_FALSE_CONTACT = 100, 60
# A namesake who is named this many times less often is no rival.
MINOR_RIVAL = 10


class Link(NamedTuple):
    """How a person is like another, and which of their own spellings is."""

    tie: Tie
    spelling: Spelling


def options_for(
    person: Person, links: Mapping[Person, Link], company: Company
) -> dict[Person | None, Features]:
    """The first option, None, is that they are nobody else."""
    options: dict[Person | None, Features] = {None: {"new": 1}}
    uses = sum(other.count for other, link in links.items() if link.tie not in LOOSE_TIES)
    for other, link in links.items():
        features = _names(person, other, link) | _usage(person, other, link.tie, company)
        if link.tie not in LOOSE_TIES:
            features["share of uses"] = math.log(other.count / uses)
        # Of two Miss Quills, the elder has the surname alone, and the younger is Miss Ada.
        is_plural = company.has_plural([link.spelling.text])
        if link.tie is Tie.SURNAME and (is_plural or uses - other.count >= other.count / MINOR_RIVAL):
            in_full = (
                each.count for each in other.spellings if each.given and each.style is link.spelling.style
            )
            features["the younger"] = math.log1p(sum(in_full))
        options[other] = features
    return options


def _names(person: Person, other: Person, link: Link) -> Features:
    tie, spelling = link
    shape = "full" if len(spelling.words) > 1 else spelling.style
    features: Features = {tie: 1, f"{tie}, {shape}": 1}
    if person.styles and other.styles:
        if person.styles & other.styles - {Style.RANK, Style.FAMILIAR}:
            features["has the title"] = 1
        else:
            features["has another title" if person.titles.isdisjoint(other.titles) else "has the rank"] = 1
        features["one is married"] = Style.MARRIED in person.styles ^ other.styles and tie is not Tie.NONE
    if tie is Tie.SURNAME and spelling.style is Style.BARE:
        is_ranked = Style.RANK in other.styles
        features["surname of a man"] = 1 if is_ranked else math.tanh(other.gender / CLEAR / 2)
        features["surname is a given name"] = is_given_name(spelling.words[-1]) and not other.styles
    elif tie is Tie.GIVEN and spelling.style is not Style.BARE:
        features["titled, and called by it alone"] = any(
            each.words == spelling.words for each in other.spellings
        )
    agreement = math.tanh(person.gender / CLEAR / 2) * math.tanh(other.gender / CLEAR / 2)
    features["genders differ"] = max(-agreement, 0)
    if spelling.style is Style.MARRIED and tie is not Tie.SAME:
        features["married, and a woman"] = max(agreement, 0)
    if tie in LOOSE_TIES:
        features["only spoken"] = sum(seen.spoken for seen in spelling.form.seen) / spelling.count
        features["addressed"] = spelling.form.cues["addressed"] / spelling.count
        features["both speak"] = math.log1p(min(person.speaks, other.speaks))
    return features


def _usage(person: Person, other: Person, tie: Tie, company: Company) -> Features:
    own, theirs = person.texts, other.texts
    replies, clashes, contacts, renamings = (
        sum(pairs[one][two] for one in own for two in theirs)
        for pairs in (company.replies, company.clashes, company.contacts, company.renamings)
    )
    clashed = max(clashes - min(person.count, other.count) / USES_PER_FALSE_CLASH, 0)
    here, there = company.stretches(own), company.stretches(theirs)
    features: Features = {
        "replies": math.log1p(replies),
        "share of replies": replies / (sum(company.replies[text].total() for text in own) + 1),
        "clashes": math.log1p(clashed),
        "contacts": math.log1p(max(contacts - min(person.count, other.count) / USES_PER_FALSE_CONTACT, 0))
        * (tie is not Tie.SAME),
        "renamed": bool(renamings),
        "near": len(here & there) / (min(len(here), len(there)) + 1),
        "never near": math.log1p(min(len(here), len(there))) * here.isdisjoint(there),
    }
    if tie in (Tie.GIVEN, Tie.SURNAME):
        earlier = company.uses_before(own, theirs)
        features[f"{tie} used before they come"] = (earlier / (person.count + 2)) ** 2
        features["they come as a stranger"] = (
            tie is Tie.GIVEN and earlier > 1 and bool(company.strangers & set(theirs))
        )
    return features
