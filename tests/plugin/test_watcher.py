"""The preview's watcher, on a real file system."""

import queue
import shutil

import pytest

from storybible.plugin.preview import watcher
from storybible.plugin.preview.watcher import InputWatcher

PATIENCE = 60


@pytest.fixture
def watching():
    """Return a function that starts watching, and gives a queue with an item for each change."""
    inputs, changes = InputWatcher(), queue.Queue()

    def start(*paths):
        inputs.watch(paths)
        inputs.start(lambda: changes.put(True))
        return changes

    yield start
    inputs.stop()


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".log")
    draft.write_text(text)
    draft.replace(path)


def test_file_events_alone_follow_a_folder_that_appears_and_is_replaced(watching, tmp_path, monkeypatch):
    monkeypatch.setattr(watcher, "RECHECK_SECONDS", None)
    story = tmp_path / "drafts/story"
    changes = watching(story)
    for turn in range(3):
        for text in ("Hay.", "More hay."):
            save(story / "act/barn.twee", text * (turn + 1))
            assert changes.get(timeout=PATIENCE)
        shutil.rmtree(tmp_path / "drafts")
        assert changes.get(timeout=PATIENCE)


def test_a_change_is_found_where_no_file_events_arrive(watching, tmp_path, monkeypatch):
    monkeypatch.setattr(InputWatcher, "on_any_event", lambda *_: None)
    changes = watching(tmp_path / "*.ink")
    for text in ("Hay.", "More hay."):
        save(tmp_path / "Barn.INK", text)
        assert changes.get(timeout=PATIENCE)


def test_a_log_or_a_neighbour_of_an_input_is_no_change(watching, tmp_path, monkeypatch):
    monkeypatch.setattr(watcher, "RECHECK_SECONDS", 0.01)
    save(tmp_path / "story/barn.twee", "Hay.")
    changes = watching(tmp_path / "story", tmp_path / "canon.yml")
    (tmp_path / "story/tweego.log").write_text("Compiled.")
    (tmp_path / "shopping.txt").write_text("Eggs.")
    with pytest.raises(queue.Empty):
        changes.get(timeout=0.3)
    save(tmp_path / "canon.yml", "ignore: []")
    assert changes.get(timeout=PATIENCE)
