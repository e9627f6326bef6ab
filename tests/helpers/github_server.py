"""A loopback stand-in for the parts of GitHub's REST API that we use, as its documentation gives them."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

REPOSITORY, NUMBER, TOKEN = "author/tale", 7, "token-for-tests"
LONGEST_COMMENT = 65_536


class FakeGitHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pull = None
        self.permissions = {"author": "admin", "reader": "read"}
        self.comments = []
        self.edits = []
        self.is_read_only = False
        self.refused_words = None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def add_comment(self, body, login="github-actions[bot]"):
        self.comments.append({"id": len(self.comments) + 1, "body": body, "user": {"login": login}})
        return self.comments[-1]

    def respond(self, method, path, query, body):
        if method != "GET" and self.is_read_only:
            return 403, {"message": "Resource not accessible by integration"}
        if method != "GET" and self.refused_words and self.refused_words in body["body"]:
            return 429, {"message": "You have exceeded a secondary rate limit"}
        if method != "GET" and len(body["body"]) > LONGEST_COMMENT:
            return 422, {"message": "Validation Failed"}
        request = f"{method} {path.removeprefix(f'/repos/{REPOSITORY}/')}"
        if request == f"GET pulls/{NUMBER}":
            return 200, self.pull
        if (user := re.fullmatch("GET collaborators/(.+)/permission", request)) and user[
            1
        ] in self.permissions:
            return 200, {"permission": self.permissions[user[1]]}
        if request == f"GET issues/{NUMBER}/comments":
            size, page = min(int(query.get("per_page", [30])[0]), 100), int(query.get("page", [1])[0])
            return 200, self.comments[(page - 1) * size : page * size]
        if request == f"POST issues/{NUMBER}/comments":
            return 201, self.add_comment(body["body"])
        if comment := re.fullmatch(r"PATCH issues/comments/(\d+)", request):
            self.edits.append(body["body"])
            self.comments[int(comment[1]) - 1].update(body)
            return 200, self.comments[int(comment[1]) - 1]
        return 404, {"message": "Not Found"}


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        status, reply = 401, {"message": "Bad credentials"}
        if self.headers["Authorization"] == f"Bearer {TOKEN}":
            status, reply = self.server.respond(self.command, url.path, parse_qs(url.query), body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = answer  # noqa: N815

    def log_message(self, *arguments):
        pass
