"""Orders the pieces so that the first minutes of a long run give a bible worth opening."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from storybible.bible.model import Bible
from storybible.grouping import grouped
from storybible.llm.extract.pieces import Piece
from storybible.names.model import Kind

MAIN_CHARACTERS = 8
PIECES_FOR_EACH = 3
# In pieces. Each batch costs one reading of every question's examples, and gives its facts near its end.
SHORT_RUN, LATER_BATCHES = 8, 16
# "Maren was the", "Maren, a". In other languages, only first meetings are found.
_DESCRIBES = re.compile(r"(?:,| was| is| had| had been| has) (?:an?|the) ")


def useful_first(pieces: Sequence[Piece], bible: Bible) -> list[Piece]:
    """Put first where each main character is met, then where they are described, then the rest in reading order."""
    by_passage = grouped((piece.passage.name, piece) for piece in pieces)
    counts = Counter(mention.name for mentions in bible.mentions.values() for mention in mentions)
    people = (name for name, _ in counts.most_common() if bible.entities[name].kind is Kind.CHARACTER)
    scores: dict[str, Counter[Piece]] = {
        name: Counter() for name, _ in zip(people, range(MAIN_CHARACTERS), strict=False)
    }
    in_order = []
    for passage, mentions in bible.mentions.items():
        own = by_passage.pop(passage, [])
        in_order += own
        for name, start, end in mentions:
            at = bisect_right(own, start, key=lambda piece: piece.extent[0]) - 1
            if name in scores and at >= 0 and start < own[at].extent[1]:
                scores[name][own[at]] += bool(_DESCRIBES.match(own[at].passage.prose, end))
    rankings = [
        [*list(score)[:1], *(piece for piece, _ in (+score).most_common())] for score in scores.values()
    ]
    turns = zip_longest(*(list(dict.fromkeys(ranking))[:PIECES_FOR_EACH] for ranking in rankings))
    return list(dict.fromkeys([*(piece for turn in turns for piece in turn if piece), *in_order, *pieces]))


def batches(pieces: Sequence[Piece]) -> list[Sequence[Piece]]:
    """Divide a run. A long one starts with two small batches, so that it has facts to show within minutes."""
    if len(pieces) <= SHORT_RUN:
        return [pieces]
    cuts = [0, SHORT_RUN // 2, *range(SHORT_RUN, len(pieces), LATER_BATCHES), len(pieces)]
    return [pieces[start:end] for start, end in pairwise(cuts)]
