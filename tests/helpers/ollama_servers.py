"""Ollama for tests: a loopback stand-in that fails on demand, and the real one when a server is named."""

import json
import os
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from storybible.llm.ollama import client


@dataclass
class Raw:
    """An HTTP response, exactly. `length` can promise more bytes than are sent."""

    body: object
    status: int = 200
    length: int | None = None


HANG = object()
DROP = object()
TRICKLE = object()


def chat_reply(content, **fields):
    message = {"role": "assistant", "content": content if isinstance(content, str) else json.dumps(content)}
    counts = {"prompt_eval_count": 50, "eval_count": 10}
    return Raw({"message": message, "done": True, "done_reason": "stop", **counts, **fields})


FAULTS = {
    "time-out": HANG,
    "endless trickle": TRICKLE,
    "dropped connection": DROP,
    "server error": Raw({"error": "model runner has unexpectedly stopped"}, 500),
    "error with status 200": Raw({"error": "unexpected EOF"}),
    "half a response": Raw(b'{"message": {"con', length=500),
    "web page": Raw(b"<html>Welcome</html>"),
    "cut off": chat_reply('{"facts": [', done_reason="length"),
    "empty": chat_reply(""),
    "not JSON": chat_reply("I cannot help with that."),
    "wrong form": chat_reply({"unexpected": 1}),
}


class FakeOllama(ThreadingHTTPServer):
    """Set `answer` to a function of the request. It returns text, an object to send as JSON, or a fault.

    `chats` holds every request to /api/chat, and `options` is what points a command here.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"http://127.0.0.1:{self.server_port}"
        self.model = "fake:1b"
        self.models = [self.model]
        self.listed, self.sizes = {}, {}
        self.shown = {"capabilities": ["completion"], "model_info": {"llama.context_length": 8192}}
        self.answer = lambda request: {}
        self.chats = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def options(self):
        return ["--host", self.host, "--model", self.model]

    def client(self, **options):
        return client.Ollama(self.host, self.model, **options)

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        listed = [
            {"name": name, "size": server.sizes.get(name, 0), **server.listed} for name in server.models
        ]
        self.send(Raw({"models": listed}))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/api/show":
            self.send(Raw(self.server.shown))
            return
        self.server.chats.append(request)
        answer = self.server.answer(request)
        if answer is HANG:
            self.server.closing.wait()
        elif answer is TRICKLE:
            self.send(Raw(b" ", length=10**6))
            with suppress(ConnectionError):
                while not self.server.closing.wait(0.05):
                    self.wfile.write(b" ")
        elif answer is not DROP:
            self.send(answer if isinstance(answer, Raw) else chat_reply(answer))

    def send(self, raw):
        body = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode()
        with suppress(ConnectionError):
            self.send_response(raw.status)
            self.send_header("Content-Length", str(raw.length or len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@dataclass
class RealOllama:
    host: str
    model: str

    options = FakeOllama.options
    client = FakeOllama.client


@pytest.fixture
def fake_ollama(monkeypatch):
    monkeypatch.setattr(client, "RETRY_PAUSE", 0)
    server = FakeOllama()
    yield server
    server.stop()


@pytest.fixture
def dead_host():
    """An address that is ours for the length of the test, and where nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture(scope="session")
def real_ollama():
    host = os.environ.get("STORYBIBLE_TEST_OLLAMA")
    if not host:
        pytest.skip("needs a real Ollama: .ci/run installs one and sets STORYBIBLE_TEST_OLLAMA")
    return RealOllama(host, os.environ.get("STORYBIBLE_TEST_MODEL", "smollm2:135m"))
