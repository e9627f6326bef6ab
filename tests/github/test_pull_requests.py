"""Both workflows' commands, against a bare repository and a stand-in for GitHub."""

import json
import re
from dataclasses import dataclass, replace

import pytest
import yaml

import sites
from comparisons import CACHE, commit
from github_server import NUMBER, REPOSITORY, TOKEN, FakeGitHub
from ollama_servers import FAULTS
from readings import copying, failing_on, passages_read
from sites import Site
from storybible.files.git import git
from storybible.github import progress, report
from storybible.github.report import MARKER

BRANCH = "new/$(touch,ran);scene"
START = ":: Start\nMarrec had grey eyes.\n[[Mill]]\n"
MILL = "\n:: Mill\nMarrec had brown eyes. Marrec owed @octocat a boat.\n[[Nowhere]]\n"


@dataclass
class Scene:
    """The author's clone is on the branch. The runner's, which is the current folder, is on main."""

    author: Site
    runner: Site
    github: FakeGitHub
    model: object

    def said(self, *arguments):
        return git(self.author.root.with_name("origin"), *arguments).decode().strip()

    def push(self, name, content):
        self.author.write(name, content)
        commit(self.author)
        git(self.author.root, "push", "origin", BRANCH)

    def run(self, job, event):
        self.runner.root.with_name("event.json").write_text(json.dumps(event))
        return self.runner.run("pull-request", job, *self.model.options)

    def report(self):
        git(self.runner.root, "fetch", "origin", BRANCH)
        git(self.runner.root, "checkout", "FETCH_HEAD")
        return self.run("report", {"action": "synchronize", "pull_request": self.github.pull})

    def comment(self, body="/extract-story-bible", login="author"):
        issue = {"number": NUMBER, "pull_request": {"url": ""}}
        comment = {"body": body, "user": {"login": login}}
        return self.run("extract", {"action": "created", "issue": issue, "comment": comment})

    @property
    def reply(self):
        (comment,) = self.github.comments
        return comment["body"]

    @property
    def last_changed(self):
        return self.said("show", "--name-only", "--format=", BRANCH).split()

    @property
    def cached(self):
        return sorted(json.loads(self.said("show", f"{BRANCH}:{CACHE}"))["passage_extractions"])


@pytest.fixture
def scene(tmp_path, monkeypatch, fake_ollama):
    git(tmp_path, "init", "--bare", "--initial-branch=main", "origin")
    git(tmp_path, "clone", "origin", "author")
    author = Site(tmp_path / "author")
    git(author.root, "checkout", "-B", "main")
    author.write("story/story.twee", START)
    author.configure()
    commit(author)
    git(author.root, "push", "origin", "main")
    git(author.root, "checkout", "-b", BRANCH)
    git(tmp_path, "clone", "--depth=1", (tmp_path / "origin").as_uri(), "runner")
    github = FakeGitHub()
    scene = Scene(author, Site(tmp_path / "runner"), github, fake_ollama)
    scene.push("story/story.twee", START + MILL)
    sides = {
        side: {"ref": ref, "sha": scene.said("rev-parse", ref), "repo": {"full_name": REPOSITORY}}
        for side, ref in (("head", BRANCH), ("base", "main"))
    }
    github.pull = {"number": NUMBER, "state": "open", **sides}
    environment = {
        "API_URL": github.url,
        "SERVER_URL": github.url,
        "REPOSITORY": REPOSITORY,
        "TOKEN": TOKEN,
        "EVENT_PATH": tmp_path / "event.json",
        "STEP_SUMMARY": tmp_path / "summary.md",
    }
    for name, value in environment.items():
        monkeypatch.setenv(f"GITHUB_{name}", str(value))
    monkeypatch.chdir(scene.runner.root)
    fake_ollama.answer = copying
    yield scene
    github.shutdown()
    github.server_close()


def test_one_report_is_posted_and_then_updated(scene):
    for _ in range(120):
        scene.github.add_comment(f"{MARKER} Not ours", "reader")
    result = scene.report()
    assert (result.exit_code, "::warning file=story/story.twee,line=7" in result.stdout) == (0, True)
    assert all(part in scene.github.comments[-1]["body"] for part in ("Nowhere", "grey eyes", "New passages"))
    scene.push("story/end.twee", ":: Nowhere\nThe end.")
    scene.report()
    assert [comment["body"].endswith("Not ours") for comment in scene.github.comments] == [True] * 120 + [
        False
    ]
    assert "Broken links" not in scene.github.comments[-1]["body"]


def test_rewording_findings_does_not_change_which_are_marked_new(scene, monkeypatch):
    def marks():
        assert scene.report().exit_code == 0
        headline = re.search(r"\d+ (?:is|are) new\..*", scene.reply)[0]
        return headline, re.findall(r"^- \*\*(New)?", scene.reply, re.MULTILINE)

    def reworded(project):
        return [replace(f, problem="Other words.", remedy="Try again.") for f in all_findings(project)]

    scene.github.pull["base"]["sha"] = scene.said("rev-parse", BRANCH)
    scene.push("story/story.twee", f"{START}{MILL}[[Elsewhere]]\n")
    headline, labels = before = marks()
    assert (headline, labels.count("New")) == ("1 is new.", 1)
    assert (
        labels.count("") >= 2
    )  # The old broken link, known by its subject, and the conflict, by its quotes.

    # The report finds the base's findings for itself, so those keep their old wording.
    all_findings = report.all_findings
    monkeypatch.setattr(report, "all_findings", reworded)
    assert marks() == before
    assert "Other words." in scene.reply


def test_a_forks_report_goes_to_the_summary(scene, tmp_path):
    scene.github.is_read_only = True
    assert "`permissions`" in scene.report().stderr
    scene.github.pull["head"]["repo"]["full_name"] = "reader/tale"
    assert scene.report().exit_code == 0
    assert "Broken links" in (tmp_path / "summary.md").read_text()


def test_a_comment_gets_the_cache_committed_and_one_reply(scene):
    assert scene.comment().exit_code == 0
    assert (scene.last_changed, scene.cached) == ([CACHE], ["Mill", "Start"])
    tip = scene.said("rev-parse", BRANCH)
    assert all(
        part in scene.reply for part in ("Extracted 2 of 2, 0 failed", tip, "story/story.twee:6", "octocat")
    )
    assert "@octocat" not in scene.reply
    assert git(scene.runner.root, "status", "--porcelain") == b""
    passages_read(scene.model)
    scene.comment("/extract-story-bible incremental\r\nThanks")
    assert (passages_read(scene.model), scene.said("rev-parse", BRANCH)) == ([], tip)
    scene.comment("/Extract-Story-Bible FULL")
    assert len(passages_read(scene.model)) == 2


@pytest.mark.parametrize("rest", [0, progress.SECONDS_BETWEEN_EDITS])
def test_the_comment_says_how_far_the_run_is_but_not_too_often(scene, monkeypatch, rest):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_EDITS", rest)
    scene.comment()
    shown = re.findall(r"(\d+) of (\d+) words read", " ".join(scene.github.edits))
    assert (shown[0][0], shown[-1][0]) == ("0", "0" if rest else shown[0][1])
    assert any("Looking for contradictions" in edit for edit in scene.github.edits) == (not rest)
    assert "words read" not in scene.reply


def test_a_run_goes_on_when_github_turns_its_progress_down(scene):
    scene.github.refused_words = "words read"
    assert (scene.comment().exit_code, scene.cached) == (0, ["Mill", "Start"])


def test_both_commands_work_for_a_site_in_a_subfolder(scene, monkeypatch):
    (scene.author.root / "tale").mkdir()
    git(scene.author.root, "mv", "story", "docs", "mkdocs.yml", "tale")
    scene.push("README.md", "A game, with its story in tale.")
    scene.github.pull["head"]["sha"] = scene.said("rev-parse", BRANCH)
    (scene.runner.root / "tale").mkdir()
    monkeypatch.chdir(scene.runner.root / "tale")
    assert (scene.comment().exit_code, scene.last_changed) == (0, [f"tale/{CACHE}"])
    assert "::warning file=tale/story/story.twee,line=7" in scene.report().stdout


def test_failures_are_reported_and_the_rest_is_committed(scene):
    scene.model.answer = failing_on("brown", FAULTS["cut off"])
    assert scene.comment().exit_code == 1
    assert scene.cached == ["Start"]
    assert all(part in scene.reply for part in ("Extracted 1 of 2, 1 failed", "Could not read “Mill”"))


@pytest.mark.parametrize(
    ("body", "login", "change", "why"),
    [
        ("/extract-story-bible", "reader", {}, "can write"),
        ("/extract-story-bible", "stranger", {}, "can write"),
        ("/extract-story-bible", "author", {"head": {"ref": "main", "sha": "0", "repo": None}}, "fork"),
        (
            "/extract-story-bible",
            "author",
            {"head": {"ref": "main", "sha": "0", "repo": {"full_name": "a/b"}}},
            "fork",
        ),
        ("/extract-story-bible", "author", {"state": "closed"}, "closed"),
        ("/extract-story-bible full; touch ran", "author", {}, "for them all"),
    ],
)
def test_a_request_that_may_not_run_is_told_why(scene, body, login, change, why):
    scene.github.pull |= change
    scene.comment(body, login)
    assert (why in scene.reply, scene.model.chats, scene.last_changed) == (True, [], ["story/story.twee"])


@pytest.mark.parametrize("body", ["Try /extract-story-bible", "/extract-story-bibles", ""])
def test_other_comments_get_no_reply(scene, body):
    assert (scene.comment(body).exit_code, scene.github.comments) == (0, [])


def test_nothing_in_the_branch_is_run(scene, tmp_path):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for name in ("hook.py", "storybible/__init__.py", "yaml.py"):
        scene.author.write(name, script)
    tag = f"extra: !!python/object/apply:exec [{json.dumps(script)}]"
    scene.push("mkdocs.yml", f"hooks: [hook.py]\n{tag}\nplugins: [story-bible]\n")
    assert scene.comment().exit_code == 0
    assert list(tmp_path.rglob("ran")) == []


@pytest.mark.parametrize("key", ["story", "canon", "cache", "workflow"])
def test_a_branchs_settings_stay_inside_it(scene, tmp_path, key):
    private = tmp_path / "private.json"
    options = {"cache": ".github/workflows/x.json"} if key == "workflow" else {key: str(private)}
    scene.push("mkdocs.yml", {"plugins": [{"story-bible": options}]})
    assert scene.comment().exit_code == 1
    assert ("Nothing was committed" in scene.reply, scene.model.chats, private.exists()) == (True, [], False)


def test_a_damaged_cache_is_named_as_the_repository_names_it(scene):
    scene.push(CACHE, "{")
    assert scene.comment().exit_code == 1
    assert f"**Nothing was committed.** {CACHE}, line 1" in scene.reply


def test_a_push_during_the_run_is_kept(scene):
    def pushing(request):
        if not (scene.author.root / CACHE).exists() and "grey" in request["messages"][-1]["content"]:
            scene.author.write("story/end.twee", ":: Nowhere\nThe end.")
            entry = {"model": "theirs", "facts": []}
            scene.push(CACHE, {"meta": {"format_version": 1}, "passage_extractions": {"Nowhere": entry}})
        return copying(request)

    scene.model.answer = pushing
    assert scene.comment().exit_code == 0
    assert (scene.last_changed, scene.cached) == ([CACHE], ["Mill", "Nowhere", "Start"])
    assert scene.said("show", f"{BRANCH}:story/end.twee").endswith("The end.")


def test_outside_a_workflow_the_command_says_what_it_is_for(site, monkeypatch):
    monkeypatch.delenv("GITHUB_EVENT_PATH", raising=False)
    result = site.run("pull-request", "report")
    assert (result.exit_code, "storybible check" in result.stderr) == (2, True)


def test_no_workflow_puts_an_expression_in_a_shell():
    for file in (sites.REPOSITORY / "templates/workflows").iterdir():
        steps = [step for job in yaml.safe_load(file.read_text())["jobs"].values() for step in job["steps"]]
        assert not re.search(r"\$\{\{", "".join(step.get("run", "") for step in steps)), file.name
