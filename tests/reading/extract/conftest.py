import pytest

from readings import copying


@pytest.fixture
def stand_in(fake_ollama, monkeypatch):
    fake_ollama.answer = copying
    monkeypatch.setenv("OLLAMA_HOST", fake_ollama.host.removeprefix("http://"))
    monkeypatch.setenv("STORYBIBLE_MODEL", fake_ollama.model)
    return fake_ollama
