import os
from pathlib import Path

import pytest
from hypothesis import settings

from engines import chromium, find_chromium
from sites import Site

pytest_plugins = ["ollama_servers"]

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    for item in items:
        if "corpus" in item.fixturenames:
            item.add_marker("corpus")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under .ci/run a skip is a failure, whatever asked for it."""
    report = yield
    if report.skipped and os.environ.get("STORYBIBLE_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"STORYBIBLE_NO_SKIPS is set. {report.longrepr[2]}"
    return report


@pytest.fixture
def site(tmp_path, monkeypatch):
    """An author's folder, which is also the current one."""
    monkeypatch.chdir(tmp_path)
    return Site(tmp_path)


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("STORYBIBLE_CORPUS")
    if not folder:
        pytest.skip("STORYBIBLE_CORPUS is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def engines():
    """The folder into which npm has installed the story engines."""
    if not (folder := os.environ.get("STORYBIBLE_TEST_ENGINES")):
        pytest.skip("STORYBIBLE_TEST_ENGINES is not set")
    return folder


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("Chromium is not installed")
    with chromium() as browser:
        yield browser
