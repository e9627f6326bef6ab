"""A stand-in for a model that reads passages, for testing what happens round it."""

import re


def passage_in(request):
    return request["messages"][-1]["content"].removeprefix("Passage: ").rpartition("\n\n")[0]


def is_for_notes(request):
    return "lasting" in request["format"]["properties"]


def noting(lasting=(), events=(), others=(), places=()):
    """Answer every passage with these notes."""

    def answer(request):
        asked = request["format"]["properties"]
        if not is_for_notes(request):
            return {key: schema["enum"][-1] for key, schema in asked.items()}
        return {
            "names": {name: "place" if name in places else "person" for name in asked["names"]["required"]},
            "lasting": list(lasting),
            "events": list(events),
            "others": [{"name": name, "kind": kind} for name, kind in dict(others).items()],
        }

    return answer


def copying(request):
    """Note each sentence as it stands."""
    return noting(re.findall(r"[^.\s][^.]*\.", passage_in(request)))(request)


def failing_on(word, fault):
    return lambda request: fault if word in passage_in(request) else copying(request)


def passages_read(server):
    """Return the texts that a server was asked to read since this was last called."""
    texts = [passage_in(request) for request in server.chats if is_for_notes(request)]
    server.chats.clear()
    return sorted(texts)
