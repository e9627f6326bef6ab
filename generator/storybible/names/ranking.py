"""A conditional logit model: each option has features, and their weighted sums give the options' probabilities.

`benchmarks/fit_names.py` fits the weights on labelled novels. It observes each decision through a `Ranker`.
"""

import json
import math
from collections.abc import Callable, Hashable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

Option = TypeVar("Option", bound=Hashable)
Features = dict[str, float]
Ranker = Callable[[str, Any, Mapping[Option, Features]], dict[Option, float]]
"""Takes the model's name, what the decision is about, and the options."""


@cache
def weights() -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = json.loads((files(__package__) / "weights.json").read_bytes())
    return found


def rank(model: str, _subject: object, options: Mapping[Option, Features]) -> dict[Option, float]:
    """Return each option's probability, the likeliest first."""
    weight = weights()[model].get
    scores = {
        key: sum([weight(name, 0) * value for name, value in each.items()]) for key, each in options.items()
    }
    best = max(scores.values())
    odds = {key: math.exp(scores[key] - best) for key in sorted(scores, key=lambda key: -scores[key])}
    total = sum(odds.values())
    return {key: value / total for key, value in odds.items()}
