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
