"""Which model reads, and how one that must think is asked."""

import pytest

from extractions import FILE, chapter, counts, entries, facts
from ollama_servers import Raw
from readings import thinking
from storybible.llm.ollama import models
from storybible.llm.ollama.client import ATTEMPTS
from storybible.llm.ollama.models import GIB

MOST_REQUESTS_FOR_1000_WORDS = 15


@pytest.fixture
def unnamed(model, monkeypatch):
    monkeypatch.delenv("STORYBIBLE_MODEL")
    monkeypatch.setattr(models, "memory", lambda: 16 * GIB)
    return model


@pytest.mark.parametrize(
    ("installed", "chosen"),
    [
        ({"small:1b": 1, "large:8b": 5, "huge:70b": 40}, "large:8b"),
        ({"large:8b": 5, "qwen3:4b-instruct": 3}, "qwen3:4b-instruct"),
        ({"gpt-oss:9b": 9, "small:1b": 1}, "small:1b"),
        ({"vast:cloud": 0, "nomic-embed-text": 2, "small:1b": 1}, "small:1b"),
    ],
)
def test_with_no_model_named_the_best_that_fits_is_used(site, unnamed, installed, chosen):
    unnamed.models, unnamed.sizes = list(installed), {name: size * GIB for name, size in installed.items()}
    assert f"with {chosen}." in site.run("extract").stderr
    assert entries(site)["Mill"]["model"] == chosen


def test_the_model_that_made_the_cache_comes_first(site, unnamed, extracted):
    unnamed.models = ["qwen3:4b-instruct", unnamed.model]
    site.run("extract", "--full")
    assert {chat["model"] for chat in unnamed.chats} == {unnamed.model}


@pytest.mark.parametrize(
    ("memory", "name"), [(4, "llama3.2:3b"), (8, "qwen3:4b-instruct"), (64, "qwen3:30b-instruct")]
)
def test_with_none_installed_the_message_names_one_for_this_memory(site, unnamed, monkeypatch, memory, name):
    unnamed.models = []
    monkeypatch.setattr(models, "memory", lambda: memory * GIB)
    assert f"`ollama pull {name}`" in site.run("extract").stderr


def test_a_cloud_model_that_wants_a_sign_in_says_so_once(site, model):
    model.answer = lambda request: Raw({"error": "unauthorized", "signin_url": "https://a.example"}, 401)
    assert (site.run("extract").stdout.count("ollama signin"), len(model.chats)) == (1, ATTEMPTS)


@pytest.mark.parametrize(
    "story",
    [
        chapter(),
        "\n".join(f":: P{n}\n{f'Marrec was at inn {n}. It rained on and on. ' * 10}" for n in range(30)),
    ],
    ids=["a chapter", "short passages"],
)
def test_a_model_that_must_think_gives_the_same_facts_in_few_requests(site, model, story):
    site.write(FILE, story)
    counts(site)
    one_by_one = facts(site)
    model.chats.clear()
    model.models, model.answer, model.shown = ["gpt-oss:20b"], thinking, {"capabilities": ["thinking"]}
    result = site.json("extract", "--full", "--model", "gpt-oss:20b")
    assert (result["failed"], facts(site)) == (0, one_by_one)
    assert len(model.chats) <= MOST_REQUESTS_FOR_1000_WORDS * result["words"] / 1000
