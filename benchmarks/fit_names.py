"""Fits `storybible/names/weights.json` on the tuning novels, and on `data/kinds.yml`.

Each model's features depend on the models before it and on its own earlier decisions, so each is fitted in rounds.
The figures printed are cross-validated: each work is scored by weights that were fitted on the other half.

    STORYBIBLE_CORPUS=... python benchmarks/fit_names.py --fetched clones [kind] [identity] [speaker]
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harness import corpus, data
from novels import TUNING, Novel, plain
from storybible.formats.loader import read_story
from storybible.grouping import grouped
from storybible.names import ranking
from storybible.names.choosing import Vocabulary, name_forms
from storybible.names.finding import find_names, sorted_forms
from storybible.names.identity import identify
from storybible.names.kinds import guess_kind
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.names.narrator import narrators_name, voice_of
from storybible.names.speakers import TELLER, Voices, attribute
from storybible.story.model import Role
from storybible.text.dialogue import paragraphs
from storybible.text.speech import without_speech

WEIGHTS = Path(ranking.__file__).with_name("weights.json")
NEWTON_STEPS = 12
# The novels have only some hundreds of choices of identity, too few to teach what is plain beforehand.
PRIORS = {
    "kind": {
        "character: addressed share": 3, "character: acts share": 2, "character: met share": 3, "place: in share": 2,
    },
    "identity": {
        "same": 5, "shortened": 2, "given name": 1.5, "surname": 1, "title": 1, "none": -4, "clipping": -1,
        "nickname, full": 1.5, "clipping, full": 2, "given name, rank": -3, "surname, married": -3,
        "surname, familiar": -2, "has the rank": 2, "has another title": -1.5, "one is married": -2,
        "genders differ": -7, "married, and a woman": 1.5, "surname of a man": 1.5, "the younger": -2,
        "titled, and called by it alone": 2, "replies": 1.5, "clashes": -5, "contacts": -1, "renamed": 1,
        "both speak": -2, "given name used before they come": -3, "they come as a stranger": -4,
        "only spoken": 1.5, "addressed": 1, "share of uses": 1.5,
    }
}  # fmt: skip


class Decision(NamedTuple):
    work: str
    options: list
    right: list
    weight: float = 1.0


def fit(decisions, penalty, prior):
    """Maximise the probability of the right options by Newton's method, with an L2 penalty for leaving the prior."""
    names = sorted({*prior, *(name for each in decisions for option in each.options for name in option)})
    columns = {name: index for index, name in enumerate(names)}
    sizes = [len(each.options) for each in decisions]
    x = np.zeros((sum(sizes), len(names)), dtype=np.float32)
    for row, option in enumerate(option for each in decisions for option in each.options):
        x[row, [columns[name] for name in option]] = list(option.values())
    starts, right = np.cumsum([0, *sizes[:-1]]), np.concatenate([each.right for each in decisions])
    weight = np.repeat([each.weight for each in decisions], sizes)
    expected = np.array([prior.get(name, 0.0) for name in names])
    fitted = expected.copy()
    for _ in range(NEWTON_STEPS):
        odds = np.exp(np.clip(x @ fitted, -60, 60))
        chance, target = (
            each / np.repeat(np.add.reduceat(each, starts), sizes) for each in (odds, odds * right)
        )
        centred = x - np.repeat(
            np.add.reduceat(x * chance[:, None].astype(np.float32), starts), sizes, axis=0
        )
        hessian = centred.T @ (centred * (chance * weight)[:, None].astype(np.float32)) + penalty * np.eye(
            len(names)
        )
        step = np.linalg.solve(hessian, x.T @ ((target - chance) * weight) - penalty * (fitted - expected))
        fitted += step / max(1, np.abs(step).max() / 2)
    return {
        name: round(float(value), 2) for name, value in zip(names, fitted, strict=True) if abs(value) >= 0.02
    }


def cross_validate(model, decisions, penalty):
    works = list(dict.fromkeys(each.work for each in decisions))
    results = []
    for held_out in (works[::2], works[1::2]):
        ranking.weights()[model] = fit(
            [each for each in decisions if each.work not in held_out], penalty, PRIORS.get(model, {})
        )
        for each in (each for each in decisions if each.work in held_out):
            best, chance = next(iter(ranking.rank(model, None, dict(enumerate(each.options))).items()))
            results.append((chance, each.right[best]))
    for least in (0, 0.6, 0.7, 0.8, 0.9):
        kept = [is_right for chance, is_right in results if chance >= least]
        print(
            f"{model}, at least {least} sure: {len(kept)} of {len(results)} decisions, {np.mean(kept):.1%} right"
        )


def prose_of(path):
    return [each.prose for each in read_story([path]).passages.values() if each.role is not Role.CODE]


def kind_decisions(novels):
    decisions = []
    for work, listed in data("kinds.yml").items():
        labels = {name: kind for kind, names in listed.items() for name in names.split("; ")}
        texts = novels[work].texts if work in novels else prose_of(corpus() / work)

        def observe(model, forms, options, work=work, labels=labels):
            is_labelled = work in novels and plain(forms[0].text) in novels[work].owners
            if kind := labels.get(forms[0].text, "character" if is_labelled else None):
                right = [str(option).lower() == kind for option in options]
                decisions.append(
                    Decision(work, list(options.values()), right, 1 + np.log10(len(forms[0].seen)))
                )
            return ranking.rank(model, forms, options)

        for form in name_forms(texts, Vocabulary(texts)):
            guess_kind([form], observe)
    return decisions


def identity_decisions(novels):
    decisions = []
    for work, listed in data("aliases.yml").items():
        people = [set(map(plain, person.split(", "))) for person in listed.split("; ")]

        def meant(spelling, people=people):
            core = () if spelling.is_wife or len(spelling.words) < 2 else [plain(" ".join(spelling.words))]
            return {n for n, names in enumerate(people) if names & {plain(spelling.text), *core}}

        def observe(model, person, options, work=work, meant=meant):
            chances = ranking.rank(model, person, options)
            if not (own := meant(person.spellings[0])):
                return chances
            right = [bool(each and meant(each.spellings[0]) & own) for each in options]
            right[0] = not any(right)
            decisions.append(Decision(work, list(options.values()), right, 0.5 + np.log10(person.count)))
            # The right choice is made, as a wrong one would spoil the later labels.
            return {
                max(
                    (each for each, is_right in zip(options, right, strict=True) if is_right), key=chances.get
                ): 1.0
            }

        texts = novels[work].texts
        personal, _, company = sorted_forms(texts, name_forms(texts, Vocabulary(texts)))
        identify(personal, company, observe)
    return decisions


def speaker_decisions(novels):
    decisions = []
    for novel in novels.values():
        names = [name for name in find_names(dict(enumerate(novel.texts))) if not name.is_doubtful]
        finder = MentionFinder(
            {spelling: name.name for name in names for spelling in (name.name, *name.aliases)}
        )
        genders = {name.name: name.pronoun for name in names if name.kind is Kind.CHARACTER}
        chapters = [(text, paragraphs(text, finder.find(text))) for text in novel.texts]
        narrator = voice_of(map(without_speech, novel.texts)) and narrators_name(
            found for _, found in chapters
        )
        voices = Voices(genders, narrator if narrator in genders else TELLER)
        turns = [(text, turn) for text, found in chapters for each in found for turn in each.turns]
        aligned = novel.align(text[slice(*turn.quotations[0])] for text, turn in turns)
        labels = {
            id(turn): novel.quotations[n]["speaker"]
            for (_, turn), n in zip(turns, aligned, strict=True)
            if n is not None
        }
        called = {
            name.name: {each for s in (name.name, *name.aliases) for each in novel.owners.get(plain(s), ())}
            for name in names
        }
        known = {each for owners in novel.owners.values() for each in owners}
        for _, found in chapters:
            # A description stands for whoever the labels say speaks where it is the tag.
            tagged = (
                (turn.tag and voices.key_of(turn.tag), labels.get(id(turn)))
                for each in found
                for turn in each.turns
            )
            meant = called | grouped((key, speaker) for key, speaker in tagged if key and key not in called)

            def observe(model, turn, options, work=novel.name, labels=labels, meant=meant, known=known):
                # Some speakers are labelled under a spelling that the list of characters lacks.
                if (speaker := labels.get(id(turn))) in known:
                    right = [speaker in meant.get(key, ()) for key in options]
                    right[0] = not any(right)
                    decisions.append(Decision(work, list(options.values()), right))
                return ranking.rank(model, turn, options)

            list(attribute(found, voices, ranker=observe))
    return decisions


MODELS = {
    "kind": (kind_decisions, 1.5, 1),
    "identity": (identity_decisions, 4, 2),
    "speaker": (speaker_decisions, 3, 2),
}
"""Each model's decisions, its penalty and its number of rounds."""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fetched", type=Path, required=True)
    parser.add_argument("models", nargs="*", default=list(MODELS))
    arguments = parser.parse_args()
    novels = {name: Novel(name, arguments.fetched) for name in TUNING}
    for novel in novels.values():
        novel.texts = prose_of(novel.file)
    for model in arguments.models:
        gather, penalty, rounds = MODELS[model]
        for _ in range(rounds):
            decisions = gather(novels)
            fitted = ranking.weights()[model] = fit(decisions, penalty, PRIORS.get(model, {}))
        cross_validate(model, decisions, penalty)
        ranking.weights()[model] = fitted
    WEIGHTS.write_text(json.dumps(ranking.weights(), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
