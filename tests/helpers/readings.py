"""A stand-in for a model that reads passages, for testing what happens round it."""

import json
import re

from ollama_servers import chat_reply

_PASSAGE = re.compile(r"Passage:\n(.*?)\n\n(.*)", re.S)
# The words by which each question is known, in the first message or else in the last.
_BRIEFED = {
    "notes": "You take notes",
    "worth": "Sort the notes",
    "details": "Copy from a note the person's",
    "deed": "Say what happens",
    "rule": "Say what kind of sentence",
    "subject": "Copy from a note who or what",
    "tie": "Say who is what",
    "parties": "Copy from a note",
    "question": "Each line is from a story",
    "alike": "Do A and B ask",
    "fixed": "Each line is a question",
    "answers": "Read the passage. Say yes only",
    "dies": "Read the line, and say whether",
    "alive": "Say whether the line shows",
    "lost": "Name the one object",
}
_ASKED = {
    "language": "Name the language",
    "translation": "Translate the values",
    "truth": "Does the passage say",
    "entails": "Is the statement true",
    "tension": "How tense is",
    "summary": "Sum up this passage",
    "profile": "Say all of this",
    "kind": "a person, a location or a thing",
    "same": "the same person?",
    "history": "months or years ago",
    "date": "the date of the present scene",
    "gone": "lost or destroyed in this passage",
    "used": "hold, wear or use",
}


def question_in(request):
    """Return the kind of question, the text that it is about, and the statement or the question."""
    first, last = (request["messages"][n]["content"] for n in (0, -1))
    kind = next((k for k, words in _BRIEFED.items() if first.startswith(words)), None)
    kind = kind or next((k for k, words in _ASKED.items() if words in last), "other")
    if found := _PASSAGE.match(last):
        lines = found[2].splitlines()
        if kind == "entails":
            return "truth", found[1], lines[0].removeprefix("Statement: ")
        return kind, found[1], lines[-1]
    return kind, *last.partition("\n\n")[::2]


def passage_in(request):
    return question_in(request)[1]


def sentences_of(text):
    return re.findall(r"[^.\s][^.]*\.", text)


def _tie(text, _):
    who, of, role = re.match(r"(\w+) \w+ (\w+)'s (\w+)", text).groups()
    return {"who": who, "role": role, "of": of}


def _truth(text, statement):
    """Believe anything, except a death, or that one short description says what another does."""
    are_descriptions = all(re.fullmatch(r"\w+ was [\w ]+\.", side) for side in (text, statement))
    return "No" if (are_descriptions and text != statement) or statement.endswith(" is dead.") else "Yes"


_ANSWERS = {
    "notes": lambda text, _: {"facts": sentences_of(text), "summary": text[:40]},
    "worth": lambda text, _: "fact" if re.search(" (was|is) ", text) else "event",
    "details": lambda text, _: {"role": "kin"} if re.match(r"\w+ \w+ \w+'s ", text) else {},
    "deed": "other",
    "rule": "rule",
    "subject": lambda text, _: {"about": text.split()[0]},
    "tie": _tie,
    "language": {"answer": "English"},
    "truth": _truth,
    "tension": "9",
    "summary": lambda text, _: {"sentence": text[:40]},
    "profile": lambda text, _: {"sentence": text.replace(". ", ", and ")},
    "kind": "Person",
    "same": "No",
    "date": "No",
    "question": lambda text, _: f"What is said in “{text.splitlines()[0]}”?",
    "alike": "No",
    "fixed": "fixed",
    "answers": "Yes",
    "dies": "No",
    "alive": "No",
    "lost": "none",
    "gone": "Yes",
    "used": "Yes",
}


def reading(**answers):
    """Answer each kind of question with a reply, or with a function of the text and the question."""

    def answer(request):
        kind, text, rest = question_in(request)
        reply = (_ANSWERS | answers)[kind]
        return reply(text, rest) if callable(reply) else reply

    return answer


copying = reading()


def noting(*claims, **answers):
    """Make these claims of every passage."""
    return reading(notes={"facts": list(claims)}, **answers)


def thinking(request):
    """Answer as `copying` does, after some reasoning, to one question or to a batch."""
    whole = request["messages"][-1]["content"]
    if "1" not in request.get("format", {}).get("properties", {}):
        answer = copying(request)
    else:
        answer = {}
        for section in whole.split("\n\n---\n\n"):
            heading, *numbered = re.split(r"(?:^|\n\n)Question (\d+): ", section)
            passage = f"{heading}\n\n" if heading.startswith("Passage:") else ""
            for number, text in zip(numbered[::2], numbered[1::2], strict=True):
                reply = copying({"messages": [{"content": heading}, {"content": passage + text}]})
                answer[number] = reply.lower() if isinstance(reply, str) else reply
    content = answer if isinstance(answer, str) else json.dumps(answer)
    return chat_reply("", message={"content": content, "thinking": "Let me see."})


def failing_on(word, fault):
    return lambda request: fault if word in passage_in(request) else copying(request)


def asked(server, kind):
    """Return the texts that a server was asked one kind of question about."""
    return [text for asked_kind, text, _ in map(question_in, server.chats) if asked_kind == kind]


def passages_read(server):
    """Return the texts that a server was asked to take notes on since this was last called."""
    texts = asked(server, "notes")
    server.chats.clear()
    return sorted(texts)
