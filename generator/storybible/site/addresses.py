"""The path of each passage's and entity's page. For readers, a URL must not reveal more than its link's text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from storybible.bible.model import Candidate, Entity
from storybible.names.model import Kind
from storybible.project import Project
from storybible.site.markup import digest, unique_slugs
from storybible.story.model import Role
from storybible.text.words import words

FOLDERS = {Kind.CHARACTER: "characters", Kind.PLACE: "places", Kind.THING: "things"}


@dataclass(frozen=True)
class Addresses:
    """Page paths by name. With `hides_routes`, a route's slug is a hash, since it would name the ending."""

    passages: Mapping[str, str]
    names: Mapping[str, str]
    hides_routes: bool = False

    def route_slug(self, plain: str) -> str:
        return f"route-{digest(plain)}" if self.hides_routes else plain


def plain_addresses(project: Project) -> Addresses:
    """A candidate gets the path that it will keep if it is confirmed as an entity."""
    everyone: tuple[Entity | Candidate, ...] = (*project.bible.candidates, *project.bible.entities.values())
    slugs = unique_slugs(each.name for each in everyone)
    names = {each.name: f"{FOLDERS[each.kind]}/{slugs[each.name]}" for each in everyone}
    return Addresses(_passage_paths(unique_slugs(project.story.passages if project.story else ())), names)


def spoiler_free_addresses(project: Project, untitled: Collection[str]) -> Addresses:
    """`project` is what readers see without a click. `untitled` passages get a hash for a slug."""
    passages = project.story.passages.values() if project.story else ()
    told = [passage.name for passage in passages if passage.role is not Role.CODE]
    slugs = unique_slugs(name for name in told if name not in untitled)
    forms = {entity.name: _first_form(project, entity) for entity in project.bible.entities.values()}
    by_form = unique_slugs(forms.values())
    names = {
        name: f"{FOLDERS[project.bible.entities[name].kind]}/{by_form[form]}" for name, form in forms.items()
    }
    slugs |= {name: f"later-{digest(name)}" for name in told if name in untitled}
    return Addresses(_passage_paths(slugs), names, hides_routes=True)


def with_veiled_entities(addresses: Addresses, seen: Project, whole: Project) -> Addresses:
    """Give each entity of `whole` the page of its counterpart in `seen`, or else a hashed path of its own."""

    def path(entity: Entity) -> str:
        known = next(filter(None, map(seen.bible.find, (entity.name, *entity.aliases))), None)
        return addresses.names[known.name] if known else f"{FOLDERS[entity.kind]}/later-{digest(entity.name)}"

    return Addresses(addresses.passages, {name: path(e) for name, e in whole.bible.entities.items()}, True)


def _passage_paths(slugs: Mapping[str, str]) -> dict[str, str]:
    return {name: f"passages/{slug}" for name, slug in slugs.items()}


def _first_form(project: Project, entity: Entity) -> str:
    """Return the fullest form of a name that every reader knows on first meeting it."""
    story, routes = project.story, project.routes
    if not (story and routes and entity.aliases and entity.passages):
        return entity.name
    known = [
        {
            word
            for mention in project.bible.mentions.get(name, ())
            if mention.name == entity.name
            for word in words(story.passages[name].prose[mention.start : mention.end])
        }
        for name in entity.passages
        if not routes.always_follows(name, entity.passages)
    ]
    own = set(words(entity.name))
    forms = sorted(
        (entity.name, *entity.aliases), key=lambda form: (not own.issuperset(words(form)), -len(form))
    )
    common = (form for form in forms if all(each.issuperset(words(form)) for each in known))
    return next(common, f"name-{digest(entity.name)}")
