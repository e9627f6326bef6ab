"""What the end-to-end benchmarks share: the corpus, the real command, and a model whose replies are kept."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import requests
import yaml

from storybible.llm.ollama.client import Ollama
from storybible.llm.questions import gather
from storybible.llm.runner import Runner

DATA = Path(__file__).parent / "data"
LONGEST_WAIT = 3600


def corpus():
    if "STORYBIBLE_CORPUS" not in os.environ:
        sys.exit("Set STORYBIBLE_CORPUS to the folder that holds litbank/, nanowrimo/ and stories/.")
    return Path(os.environ["STORYBIBLE_CORPUS"]).resolve()


def data(name):
    return yaml.safe_load((DATA / name).read_text(encoding="utf-8"))


def opening(excerpt, sentences):
    """Return the start of a LitBank excerpt as a paragraph. Its file has one sentence on each line."""
    file = next((corpus() / "litbank").glob(f"{excerpt}_*.txt"))
    return " ".join(file.read_text(encoding="utf-8").splitlines()[:sentences])


def fetched_story(case, folder):
    """Return the path of a story that is on GitHub, in a folder of clones."""
    clone = folder.resolve() / case["repository"].replace("/", "+")
    if not clone.exists():
        command = f"git clone https://github.com/{case['repository']} {clone}"
        sys.exit(f"Fetch a story first: {command} && git -C {clone} checkout {case['commit']}")
    return clone / case["story"]


def storybible(folder, *arguments):
    """Run the command as an author would, and return its JSON. Work that partly failed still has a result."""
    command = [sys.executable, "-m", "storybible", *map(str, arguments), "--json"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode not in (0, 1) or not result.stdout:
        sys.exit(result.stderr)
    return json.loads(result.stdout)


def model_options(parser, *, required):
    parser.add_argument("--model", required=required)
    parser.add_argument("--host", default="http://127.0.0.1:11434")
    parser.add_argument("--replies", type=Path, help="a folder in which to keep the model's replies")


class Model(ThreadingHTTPServer):
    """Stands between the command and Ollama. A question that was asked before gets the reply that was kept.

    `seconds` adds up the time that Ollama took over the replies, whenever it wrote them.
    `answer_instead` may give a reply for some messages, which then cost nothing.
    """

    def __init__(self, arguments):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.name, self.ollama, self.replies = arguments.model, arguments.host, arguments.replies
        self.options = ["--model", self.name, "--host", f"127.0.0.1:{self.server_port}"]
        self.options += ["--timeout", LONGEST_WAIT]
        self.seconds, self.requests = 0.0, 0
        self.answer_instead = lambda messages: None
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def run(self, tasks):
        """Put `extract`'s own questions, and return each task's result in order."""
        runner = Runner(Ollama(f"127.0.0.1:{self.server_port}", self.name))
        (finished,) = runner.run({"all": gather(tasks)})
        if finished.errors:
            sys.exit(str(finished.errors[0]))
        return finished.result

    def relay(self, path, body):
        is_question = path == "/api/chat"
        if is_question and (answer := self.answer_instead(json.loads(body)["messages"])):
            return 200, json.dumps(answer).encode()
        kept = self.replies and self.replies / f"{hashlib.sha256(body).hexdigest()[:20]}.json"
        if is_question and kept and kept.exists():
            status, reply = 200, kept.read_bytes()
        else:
            response = requests.request(
                "POST" if body else "GET", self.ollama + path, data=body, timeout=LONGEST_WAIT
            )
            status, reply = response.status_code, response.content
            if is_question and kept and response.ok:
                kept.parent.mkdir(parents=True, exist_ok=True)
                kept.write_bytes(reply)
        self.seconds += json.loads(reply).get("total_duration", 0) / 1e9
        self.requests += is_question
        return status, reply


class _Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        status, reply = self.server.relay(
            self.path, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        )
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *arguments):
        pass
