import json

import pytest

from comparisons import CACHE
from extractions import FILE, STORY, counts
from readings import copying


@pytest.fixture
def stand_in(fake_ollama, monkeypatch):
    fake_ollama.answer = copying
    monkeypatch.setenv("OLLAMA_HOST", fake_ollama.host.removeprefix("http://"))
    monkeypatch.setenv("STORYBIBLE_MODEL", fake_ollama.model)
    return fake_ollama


@pytest.fixture
def model(site, stand_in):
    site.write(FILE, STORY)
    return stand_in


@pytest.fixture
def extracted(site, model):
    assert counts(site) == (3, 0, 0)
    model.chats.clear()
    return (site.root / CACHE).read_bytes()


@pytest.fixture
def read(site, stand_in):
    def read(prose, answer, *options):
        site.write(FILE, f":: Start\n{prose}")
        stand_in.answer = answer
        assert site.json("extract", *options)["failed"] == 0
        return json.loads((site.root / CACHE).read_text(encoding="utf-8"))["passage_extractions"]["Start"]

    return read
