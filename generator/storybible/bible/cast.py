"""Entity resolution: merges the names found in the text, the cache's entities and the canon file's names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from storybible.bible.canon import Canon
from storybible.bible.model import Bible, Candidate, DoubtfulJoin, Entity
from storybible.bible.shared_spellings import owner_at
from storybible.cache.model import NameAnswer, statements_key
from storybible.findings.model import Finding
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind, Name, Namesake, Tie
from storybible.names.slips import Slip
from storybible.story.model import Cue
from storybible.story.notes import Note
from storybible.text.words import NameMention
from storybible.wording import did_you_mean

NARRATOR, PLAYER = "The narrator", "The player"
_DETERMINER = re.compile(r"^(?:the|an?|his|her|their) +(?=\S)", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s [a-z]")


@lru_cache(maxsize=16_384)
def name_key(spelling: str) -> str:
    """Normalise a spelling, so that “The Cave”, “the cave” and “cave” share a key."""
    return _DETERMINER.sub("", " ".join(spelling.split())).replace("’", "'").casefold()


@dataclass(eq=False)
class _CastMember:
    name: str
    guessed_kind: Kind = Kind.THING
    is_named: bool = False
    """The text or the author uses it as a name. Otherwise it is a model's description, like “old sword”."""
    is_doubtful: bool = False
    """The evidence is too weak for a page, so it is listed only as a candidate."""
    is_a_label: bool = False
    spellings: dict[str, None] = field(default_factory=dict)
    votes: Counter[Kind] = field(default_factory=Counter)
    listed_in: set[str] = field(default_factory=set)
    declared_kind: Kind | None = None
    summary: str | None = None
    pronoun: str = ""
    uses: int = 0
    namesakes: tuple[Namesake, ...] = ()
    is_shared: bool = False

    @property
    def kind(self) -> Kind:
        return self.declared_kind or max(Kind, key=lambda kind: (self.votes[kind], kind is self.guessed_kind))


class Cast:
    """Maps spellings to entities. Add the cache's entities, then call `apply_canon`, and only then query it."""

    def __init__(self, found: Iterable[Name]) -> None:
        self._members: dict[str, _CastMember] = {}
        self.teller: str | None = None
        self.noted: Mapping[Note, Sequence[str]] = {}
        self._ignored: set[str] = set()
        self._declared: dict[str, _CastMember] = {}
        self._keys_before_canon: set[str] = set()
        self._misspelt: dict[_CastMember, _CastMember] = {}
        names = list(found)
        for name in names:
            new = _CastMember(
                name.name,
                name.kind,
                is_named=True,
                is_doubtful=name.is_doubtful,
                pronoun=name.pronoun,
                uses=name.uses,
                namesakes=name.namesakes,
                is_shared=name.is_shared,
            )
            member = self._members.setdefault(name_key(name.name), new)
            member.spellings.update(dict.fromkeys((name.name, *name.aliases)))
        for name in names:
            for alias in name.aliases:
                self._members.setdefault(name_key(alias), self._members[name_key(name.name)])

    def add_entity(self, spelling: str, kind: Kind, passage: str | None, *, vote: bool = True) -> None:
        """Add a name from the cache or the canon file. With `vote`, `kind` counts towards the entity's kind."""
        if not (key := name_key(spelling)):
            return
        member = self._members.get(key)
        if not (member and member.is_named):
            bare = _DETERMINER.sub("", " ".join(spelling.split()))
            member = member or self._members.setdefault(key, _CastMember(bare, kind, spellings={bare: None}))
            if bare.islower():
                member.name, member.spellings = bare, {bare: None}
        member.votes[kind] += vote
        # A model calls any stray word a thing, so that vote alone does not clear the doubt.
        member.is_doubtful &= (vote and kind is Kind.THING) or bool(member.namesakes)
        if passage:
            member.listed_in.add(passage)

    def join(self, spelling: str, name: str) -> None:
        """Resolve a teller's label, such as “The narrator”, to another entity."""
        if name_key(spelling) in self._members and (member := self._members.get(name_key(name))):
            self._members[name_key(spelling)] = member
            member.is_doubtful = False

    def settle(self, answers: Mapping[str, NameAnswer]) -> None:
        """Apply what a model has said of doubtful kinds and joins."""
        for member in list(dict.fromkeys(self._members.values())) if answers else ():
            answer = answers.get(statements_key([member.name]))
            if answer and answer.kind and member.is_doubtful and not member.namesakes:
                member.guessed_kind, member.is_doubtful = answer.kind, False
            for namesake in () if member.is_shared else member.namesakes:
                other = self._members[name_key(namesake.name)]
                answer = answers.get(statements_key([member.name, other.name]))
                if answer and answer.is_same:
                    greater, lesser = sorted((member, other), key=lambda each: -each.uses)
                    member.namesakes, greater.is_doubtful = (), greater.is_doubtful and lesser.is_doubtful
                    self._absorb(greater, lesser, set())
                    break

    def mark_doubtful(self, spelling: str, *, is_a_label: bool) -> None:
        """Demote a link's label, or a character whom the text never names, to a candidate."""
        member = self._members.get(name_key(spelling))
        if member and not member.is_named and (is_a_label or member.kind is Kind.CHARACTER):
            member.is_doubtful, member.is_a_label = True, is_a_label or member.is_a_label

    def apply_canon(self, canon: Canon) -> None:
        self._keys_before_canon = set(self._members)
        claimed = {name_key(s) for name, entry in canon.names.items() for s in (name, *entry.aliases)}
        declared = self._declared
        for name, entry in canon.names.items():
            member = _CastMember(
                name, Kind.CHARACTER, is_named=True, declared_kind=entry.kind, summary=entry.summary
            )
            for spelling in reversed((name, *entry.aliases)):
                member.spellings[spelling] = None
                if old := self._members.get(name_key(spelling)):
                    if old.uses >= member.uses:
                        member.guessed_kind, member.pronoun, member.uses = old.kind, old.pronoun, old.uses
                    # Merge the whole entity in, unless the canon file gives its main name to someone else.
                    if name_key(old.name) == name_key(spelling) or name_key(old.name) not in claimed:
                        self._absorb(member, old, claimed)
                        member.namesakes += () if old.is_shared else old.namesakes
                declared[name_key(spelling)] = member
        self._members.update(declared)
        for spelling in canon.ignore:
            key = name_key(spelling)
            if (old := self._members.get(key)) and name_key(old.name) == key:
                self._ignored.update(k for k, m in self._members.items() if m is old)
            self._ignored.add(key)
        self._members = {key: m for key, m in self._members.items() if key not in self._ignored}

    @property
    def names(self) -> list[Name]:
        return [
            Name(m.name, m.kind, tuple(m.spellings), m.is_doubtful)
            for m in dict.fromkeys(self._members.values())
        ]

    def redirect_typo(self, slip: Slip) -> None:
        """Resolve a misspelt name to the right entity, without making it an alias."""
        # Beside a shared surname, another initial is as likely to be a relative's.
        if slip.wrong.company and slip.wrong.word[0] != slip.right.word[0]:
            return
        wrong = re.compile(rf"\b{slip.wrong.word}\b")
        for member in [m for m in dict.fromkeys(self._members.values()) if wrong.search(m.name)]:
            meant = self._members.get(name_key(wrong.sub(slip.right.word, member.name)))
            if meant and meant is not member and member.is_named:
                self._misspelt[member] = meant
                self._members |= {key: meant for key, old in self._members.items() if old is member}
            elif sound := [spelling for spelling in member.spellings if not wrong.search(spelling)]:
                member.name = min(sound, key=len)

    def resolve(self, spelling: str | None) -> str | None:
        member = self._members.get(name_key(spelling or ""))
        return member.name if member else None

    def is_a_name(self, spelling: str) -> bool:
        """Whether the text uses it as one. A model's description, such as “old sword”, is none."""
        member = self._members.get(name_key(spelling))
        return member is not None and member.is_named

    def is_ignored(self, spelling: str | None) -> bool:
        return name_key(spelling or "") in self._ignored

    def kind_of(self, name: str) -> Kind:
        return self._members[name_key(name)].kind

    def is_one_person(self, name: str) -> bool:
        """Whether it is an individual, not a class of people such as “wardens”."""
        key = name_key(name)
        member = self._members[key]
        return member.kind is Kind.CHARACTER and (member.is_named or key in map(name_key, (NARRATOR, PLAYER)))

    def finders(self) -> tuple[MentionFinder, MentionFinder]:
        """Return one finder for names and one for descriptions, so “Odo's rope” does not hide “Odo”."""
        names: dict[str, str] = {}
        descriptions: dict[str, str] = {}
        for member in dict.fromkeys(self._members.values()):
            for spelling in member.spellings:
                if self._members.get(name_key(spelling)) is member:
                    is_name = member.is_named and not _POSSESSIVE.search(spelling)
                    (names if is_name else descriptions)[spelling] = member.name
        return MentionFinder(names), MentionFinder(descriptions)

    def owner_of(self, spelling: str | None, prose: str, offset: int) -> str | None:
        """Resolve a spelling where it stands, which decides whose it is if several people have it."""
        member = self._members.get(name_key(spelling or ""))
        if member and member.is_shared:
            return owner_at(offset, self._namesakes(member), self._finder.find(prose)) or member.name
        return member.name if member else None

    def index(self, prose: Mapping[str, str], subjects: set[str], cues: Mapping[str, Sequence[Cue]]) -> Bible:
        """Return a bible of entities and mentions only. An entity with no mention is kept if it has facts or canon."""
        names, descriptions = self.finders()
        members = {member.name: member for member in self._members.values()}
        owners = {name: self._namesakes(member) for name, member in members.items() if member.is_shared}
        cued = {
            passage: tuple(cue._replace(speaker=self.resolve(cue.speaker) or "") for cue in own)
            for passage, own in cues.items()
        }
        passages: dict[str, dict[str, None]] = {name: {} for name in members}
        mentions: dict[str, tuple[NameMention, ...]] = {}
        doubtful: dict[str, tuple[NameMention, ...]] = {}
        for passage, text in prose.items():
            found = names.find(text)
            named = [
                m._replace(name=owner_at(m.start, owners[m.name], found) or m.name) if m.name in owners else m
                for m in found
            ]
            # A single common word, such as "light", is a mention only in passages where the model listed it.
            described = [
                m for m in descriptions.find(text) if " " in m.name or passage in members[m.name].listed_in
            ]
            for name in (
                *(m.name for m in (*named, *described)),
                *(c.speaker for c in cued.get(passage, ()) if c.speaker),
            ):
                passages[name][passage] = None
            mentions[passage] = _without_overlaps(
                *([m for m in each if not members[m.name].is_doubtful] for each in (named, described))
            )
            doubtful[passage] = tuple(m for m in (*named, *described) if members[m.name].is_doubtful)
        entities = {}
        candidates = [Candidate(old.name, old.kind, meant=new.name) for old, new in self._misspelt.items()]
        for name, member in sorted(members.items(), key=lambda item: (item[0].casefold(), item[0])):
            seen = tuple(passages[name]) or tuple(sorted(member.listed_in))
            if member.is_doubtful:
                if seen or name in subjects:
                    may_be = tuple(self._namesakes(member))
                    candidates.append(
                        Candidate(name, member.kind, seen, is_a_label=member.is_a_label, may_be=may_be)
                    )
            elif passages[name] or name in subjects or member.summary or member.declared_kind or not prose:
                aliases = [s for s in member.spellings if s != name and self.resolve(s) == name]
                entities[name] = Entity(
                    name, member.kind, tuple(sorted(aliases)), seen, member.summary, member.pronoun
                )
        candidates.sort(key=lambda candidate: candidate.name)
        joins = (join for member in members.values() for join in self._doubtful_joins(member))
        return Bible(
            entities,
            mentions=mentions,
            candidates=tuple(candidates),
            doubtful_mentions=doubtful,
            doubtful_joins=tuple(join for join in joins if join.other in entities),
            cues=cued,
        )

    def unmatched(self, canon: Canon, spelled: set[str], subjects: set[str]) -> Iterator[Finding]:
        """Report canon names that nothing uses. `spelled` holds the key of each mention in the story."""
        known = self._keys_before_canon | spelled
        for name, entry in canon.names.items():
            if name not in subjects and not any(name_key(s) in known for s in (name, *entry.aliases)):
                hint = did_you_mean(name, (m.name for m in self._members.values() if m.name != name))
                yield canon.unmatched(("names", name), name, f"“{name}” is not in the story.{hint}")
                continue
            for index, alias in enumerate(entry.aliases):
                place = ("names", name, "aliases", index)
                if name_key(alias) not in known:
                    yield canon.unmatched(place, alias, f"The story never calls {name} “{alias}”.")
                elif (owner := self._declared[name_key(alias)].name) != name:
                    yield canon.unmatched(place, alias, f"“{alias}” is given to both {name} and {owner}.")
        for index, spelling in enumerate(canon.ignore):
            if name_key(spelling) not in self._keys_before_canon:
                yield canon.unmatched(("ignore", index), spelling, f"“{spelling}” is not taken for a name.")

    @cached_property
    def _finder(self) -> MentionFinder:
        return self.finders()[0]

    def _namesakes(self, member: _CastMember) -> dict[str, Tie]:
        others = ((self._members.get(name_key(name)), tie) for name, tie in member.namesakes)
        return {
            other.name: tie
            for other, tie in others
            if other and other is not member and not other.is_doubtful
        }

    def _doubtful_joins(self, member: _CastMember) -> Iterator[DoubtfulJoin]:
        """An author who gives both an entry in the canon file has said that they are two."""
        for name, tie in () if member.is_shared else self._namesakes(member).items():
            lesser, greater = sorted(
                (member, self._members[name_key(name)]), key=lambda each: (not each.is_doubtful, each.uses)
            )
            if not (name_key(name) in self._declared and name_key(member.name) in self._declared):
                yield DoubtfulJoin(lesser.name, greater.name, tie)

    def _absorb(self, member: _CastMember, old: _CastMember, claimed: set[str]) -> None:
        member.listed_in |= old.listed_in
        member.spellings.update(old.spellings)
        for key in map(name_key, old.spellings):
            if key not in claimed and self._members.get(key) is old:
                self._members[key] = member


def _without_overlaps(first: Iterable[NameMention], second: Sequence[NameMention]) -> tuple[NameMention, ...]:
    kept = list(first)
    if not second:
        return tuple(kept)
    taken = {offset for mention in kept for offset in range(mention.start, mention.end)}
    kept += [m for m in second if taken.isdisjoint(range(m.start, m.end))]
    return tuple(sorted(kept, key=lambda mention: mention.start))
