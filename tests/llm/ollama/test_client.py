import json
import math
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from ollama_servers import DROP, FAULTS, Raw, chat_reply
from storybible.errors import StoryBibleError
from storybible.llm.ollama.address import base_url
from storybible.llm.ollama.client import ATTEMPTS, Ollama
from storybible.llm.ollama.errors import ModelError, TooLongError, UnavailableError
from storybible.llm.ollama.replies import parse_object

QUESTION = [{"role": "user", "content": "What colour is the sea?"}]
GREY = {"colour": "grey"}


class Sea(BaseModel):
    colour: Literal["grey", "blue"]


@pytest.mark.parametrize(
    ("host", "url"),
    [
        (None, "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":8080", "http://127.0.0.1:8080"),
        ("::1", "http://[::1]:11434"),
        ("[::]:99", "http://[::1]:99"),
        (' "study" ', "http://study:11434"),
        ("HTTPS://study/ollama/", "https://study/ollama"),
        ("http://study:11434/v1", "http://study:11434"),
    ],
)
def test_an_address_may_be_written_as_loosely_as_for_ollama(host, url):
    assert base_url(host) == url


@pytest.mark.parametrize("host", ["study:port", "ftp://study", "my study", "[::1", "study:99999", "a..b"])
def test_a_bad_address_is_explained(host):
    with pytest.raises(StoryBibleError, match="OLLAMA_HOST"):
        base_url(host)


def test_a_password_stays_out_of_messages(dead_host):
    with pytest.raises(UnavailableError, match="ollama serve") as caught:
        Ollama(f"http://ann:sesame@{dead_host}").check()
    assert "sesame" not in str(caught.value)


def test_a_web_proxy_is_not_used_for_this_machine(fake_ollama, dead_host, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{dead_host}")
    monkeypatch.setenv("no_proxy", "")
    fake_ollama.answer = lambda request: "Grey."
    assert fake_ollama.client().ask_text(QUESTION) == "Grey."


def test_a_model_without_a_tag_means_its_latest(fake_ollama):
    fake_ollama.models = ["fake:latest"]
    fake_ollama.answer = lambda request: GREY
    assert Ollama(fake_ollama.host, "Fake").ask_json(QUESTION, Sea).colour == "grey"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried(fake_ollama, fault):
    fake_ollama.answer = lambda request: FAULTS[fault] if len(fake_ollama.chats) == 1 else GREY
    assert fake_ollama.client(timeout=0.5).ask_json(QUESTION, Sea).colour == "grey"
    assert fake_ollama.chats[1]["options"]["temperature"] > 0


def test_a_cut_off_reply_gets_more_room_each_time(fake_ollama):
    fake_ollama.answer = lambda request: FAULTS["cut off"]
    with pytest.raises(ModelError, match="cut off"):
        fake_ollama.client().ask_json(QUESTION, Sea, max_tokens=100)
    assert [chat["options"]["num_predict"] for chat in fake_ollama.chats] == [100, 200, 400]


@pytest.mark.parametrize(
    "content",
    [
        '```json\n{"colour": "grey"}\n```',
        '<think>Perhaps {"colour": "blue"}</think>{"colour": "grey"}',
        'Here you are: {"colour": "grey"} Anything else?',
    ],
)
def test_json_is_found_inside_wrapping(fake_ollama, content):
    fake_ollama.answer = lambda request: content
    assert fake_ollama.client().ask_json(QUESTION, Sea).colour == "grey"


@given(st.text('{}[]":,colurgey\\d80 ') | st.just('{"colour": "red"}') | st.just('{"colour":' * 5000))
def test_any_reply_is_an_answer_or_a_model_error(text):
    try:
        answer = parse_object(text, Sea)
    except ModelError:
        return
    assert answer.colour in ("grey", "blue")


@pytest.mark.parametrize(
    ("model", "shown", "think"),
    [
        ("plain:1b", {"capabilities": ["completion"]}, "left out"),
        ("qwen3:8b", {"capabilities": ["completion", "thinking"]}, False),
        ("gpt-oss:20b", {"capabilities": ["completion", "thinking"]}, "low"),
        ("mine:1", {"capabilities": ["thinking"], "details": {"family": "gptoss"}}, "low"),
        ("gpt-oss:20b", {"error": "unknown endpoint"}, "low"),
        ("plain:1b", {"error": "unknown endpoint"}, "left out"),
    ],
)
def test_thinking_follows_the_models_capabilities(fake_ollama, model, shown, think):
    fake_ollama.model, fake_ollama.models, fake_ollama.shown = model, [model], shown
    fake_ollama.answer = lambda request: GREY
    fake_ollama.client().ask_json(QUESTION, Sea, max_tokens=10)
    (chat,) = fake_ollama.chats
    assert chat.get("think", "left out") == think
    assert (chat["options"]["num_predict"] > 1000) == (think == "low")


@pytest.mark.parametrize(
    "answer",
    [
        Raw({"error": "the input length exceeds the context length"}, 400),
        chat_reply(GREY, prompt_eval_count=4096),
        chat_reply(GREY, prompt_eval_count=2050),
    ],
)
def test_a_prompt_that_does_not_fit_is_never_answered(fake_ollama, answer):
    fake_ollama.answer = lambda request: answer
    with pytest.raises(TooLongError):
        fake_ollama.client().ask_json([{"role": "user", "content": "sea " * 6000}], Sea)
    assert [(chat["truncate"], chat["shift"]) for chat in fake_ollama.chats] == [(False, False)]


def test_a_model_removed_meanwhile_is_reported_as_missing(fake_ollama):
    ollama = fake_ollama.client()
    ollama.check()
    fake_ollama.models = []
    fake_ollama.answer = lambda request: Raw({"error": "model not found"}, 404)
    with pytest.raises(UnavailableError, match="ollama pull fake:1b"):
        ollama.ask_text(QUESTION)


def test_retries_are_bounded(fake_ollama):
    fake_ollama.answer = lambda request: DROP
    with pytest.raises(ModelError, match="connection"):
        fake_ollama.client().ask_text(QUESTION)
    assert len(fake_ollama.chats) == ATTEMPTS


def test_a_choice_is_weighed_by_the_rival_tokens(fake_ollama):
    rivals = [{"token": t, "logprob": math.log(p)} for t, p in [("gr", 0.6), ("Blue", 0.2), ("wet", 0.2)]]
    tokens = [{"token": '{"colour":"'}, {"token": "gr", "top_logprobs": rivals}, {"token": 'ey"}'}]
    fake_ollama.answer = lambda request: chat_reply(GREY, logprobs=tokens)
    weights = fake_ollama.client().ask_choice(QUESTION, "colour", ["grey", "blue"])
    assert weights == pytest.approx({"grey": 0.75, "blue": 0.25})


@pytest.mark.parametrize("logprobs", [None, [], [{"token": "grey"}], [7]])
def test_a_choice_without_usable_probabilities_is_taken_at_its_word(fake_ollama, logprobs):
    fake_ollama.answer = lambda request: chat_reply(GREY, logprobs=logprobs)
    assert fake_ollama.client().ask_choice(QUESTION, "colour", ["grey", "blue"]) == {"grey": 1, "blue": 0}


@pytest.mark.parametrize("content", ["Grey.", "**grey**", "Grey, I think.", json.dumps(GREY)])
def test_a_choice_is_understood_when_the_form_is_not_applied(fake_ollama, content):
    fake_ollama.answer = lambda request: content
    assert fake_ollama.client().ask_choice(QUESTION, "colour", ["grey", "blue"]) == {"grey": 1, "blue": 0}


@pytest.mark.parametrize(("first", "requests"), [("Grey", 1), ("Gr", 1), ("The", 2), ("", 2)])
def test_one_token_is_enough_if_it_starts_an_option(fake_ollama, first, requests):
    fake_ollama.answer = lambda r: (
        {"answer": "grey"} if "format" in r else chat_reply(first, done_reason="length")
    )
    assert fake_ollama.client().ask_word(QUESTION, ["grey", "blue"]) == {"grey": 1, "blue": 0}
    assert len(fake_ollama.chats) == requests


@pytest.mark.parametrize(("share", "grey"), [(0.1, 0.75), (0.001, 0)])
def test_a_first_token_that_is_no_option_still_tells_how_likely_they_were(fake_ollama, share, grey):
    rivals = {"This": 0.5, "Grey": 3 * share, "Blue": share}
    token = {
        "token": "This",
        "top_logprobs": [{"token": t, "logprob": math.log(p)} for t, p in rivals.items()],
    }
    fake_ollama.answer = lambda r: (
        {"answer": "blue"} if "format" in r else chat_reply("This", logprobs=[token])
    )
    assert fake_ollama.client().ask_word(QUESTION, ["grey", "blue"])["grey"] == pytest.approx(grey)


@pytest.mark.parametrize("message", [{"content": "<think>"}, {"content": "", "thinking": "Hm"}])
def test_a_model_that_thinks_when_told_not_to_gets_room_from_then_on(fake_ollama, message):
    cut = Raw({"message": message, "done": True, "done_reason": "length"})
    fake_ollama.answer = lambda r: "<think>Hm.</think>Grey" if r["options"]["num_predict"] > 1000 else cut
    ollama = fake_ollama.client()
    assert [ollama.ask_word(QUESTION, ["grey", "blue"])["grey"] for _ in range(2)] == [1, 1]
    assert len(fake_ollama.chats) == 3


def test_the_real_ollama_says_when_a_reply_is_cut_off(real_ollama):
    question = [{"role": "user", "content": "Describe a ferry in one long sentence."}]
    with pytest.raises(ModelError, match="cut off"):
        real_ollama.client().ask_text(question, max_tokens=1)
