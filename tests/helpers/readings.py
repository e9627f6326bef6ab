"""A stand-in for a model that reads passages, for testing what happens round it."""

import re

_LINES = re.compile(r"(?:A new story begins|The story goes on):\n(.*)\n\nNote every", re.S)
_PASSAGE = re.compile(r"Passage:\n(.*?)\n\n(.*)", re.S)
# The words by which each question is known, in the last message or else in the first.
_ASKED = {
    "lines": "Note every fact",
    "who": "Give only their work",
    "language": "Name the language",
    "translation": "Translate the values",
    "truth": "Is the statement true",
    "tension": "How tense is",
    "history": "years before",
    "summary": "Sum up this passage",
    "profile": "Say all of this",
    "kind": "a person, a location or a thing",
    "speaker": "Who says:",
    "date": "the date of the present scene",
    "alive": "do something in this passage",
}
_BRIEFED = {
    "nature": "Say whether a note",
    "deed": "Sort the notes on a story. Answer with one word.\ntakes",
    "worth": "Sort the notes",
    "type": "Say what a note",
    "subject": "Say which person",
    "detail": "Say which attribute",
    "bond": "Say who is what",
    "parties": "Copy from a note",
    "difference": "A and B come from one story. Write",
    "both_true": "A and B come from",
    "fixed": "Each line has a question",
    "changes": "Each line is a question",
}


def question_in(request):
    """Return the kind of question, the text that it is about, and the rest of it."""
    first, last = (request["messages"][n]["content"] for n in (0, -1))
    kind = next((k for k, words in _BRIEFED.items() if first.startswith(words)), None)
    kind = kind or next((k for k, words in _ASKED.items() if words in last), "other")
    if kind == "lines":
        return kind, _LINES.match(last)[1], ""
    if found := _PASSAGE.match(last):
        return kind, found[1], found[2].removeprefix("Statement: ").partition("\n")[0]
    return kind, *last.partition("\n\n")[::2]


def passage_in(request):
    return question_in(request)[1]


def sentences_of(text):
    return re.findall(r"[^.\s][^.]*\.", text)


def _bond(text, _):
    who, of, role = re.match(r"(\w+) \w+ (\w+)'s (\w+)", text).groups()
    return {"who": who, "role": role, "of": of}


def _truth(text, statement):
    """Believe anything, except a death, or that one short description says what another does."""
    are_descriptions = all(re.fullmatch(r"\w+ was [\w ]+\.", side) for side in (text, statement))
    return "No" if (are_descriptions and text != statement) or statement.endswith(" is dead.") else "Yes"


_ANSWERS = {
    "lines": lambda text, _: {"facts": sentences_of(text)},
    "who": {"sentence": ""},
    "language": {"language": "English"},
    "truth": _truth,
    "tension": "9",
    "history": "No",
    "summary": lambda text, _: {"sentence": f"In short: {text[:40]}"},
    "profile": lambda text, _: {"sentence": text.replace(". ", ", and ")},
    "kind": "Person",
    "speaker": {"speaker": ""},
    "nature": lambda text, _: "lasting" if re.search(" (was|is) ", text) else "happening",
    "worth": "fact",
    "type": lambda text, _: "relationship" if re.match(r"\w+ \w+ \w+'s ", text) else "description",
    "subject": {"about": ""},
    "detail": {"attribute": "other", "value": ""},
    "bond": _bond,
    "deed": "other",
    "date": "No",
    "both_true": "Yes",
    "difference": {"question": "What does he drink?", "A": "nothing", "B": "wine"},
    "fixed": "fixed",
    "changes": "No",
    "alive": "No",
}


def reading(**answers):
    """Answer each kind of question with a reply, or with a function of the text and the question."""

    def answer(request):
        kind, text, rest = question_in(request)
        if kind == "other" and "format" in request:
            return {key: schema["enum"][-1] for key, schema in request["format"]["properties"].items()}
        reply = (_ANSWERS | answers)[kind]
        return reply(text, rest) if callable(reply) else reply

    return answer


copying = reading()


def noting(*claims, **answers):
    """Make these claims of every passage."""
    return reading(lines={"facts": list(claims)}, **answers)


def failing_on(word, fault):
    return lambda request: fault if word in passage_in(request) else copying(request)


def asked(server, kind):
    """Return the texts that a server was asked one kind of question about."""
    return [text for asked_kind, text, _ in map(question_in, server.chats) if asked_kind == kind]


def passages_read(server):
    """Return the lines that a server was asked to read since this was last called."""
    texts = asked(server, "lines")
    server.chats.clear()
    return sorted(texts)
