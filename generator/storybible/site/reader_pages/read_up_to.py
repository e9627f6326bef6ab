"""The Read up to form, and the script that hides what lies beyond the reader's answer."""

import json
from collections.abc import Iterator, Sequence

from storybible.site.context import Context
from storybible.site.outputs import READERS, Download, Output, Page

PATH = "read-up-to"
SCRIPT = "read-up-to.js"


def outputs(context: Context, pages: Sequence[Page]) -> Iterator[Output]:
    progress, whole = context.progress, context.whole
    if not progress:
        return
    paths = [whole.urls.passage_path(name) for name in progress.stops]

    def form() -> str:
        stops = [
            (name, path, whole.project.continuity.excerpts.closing(name))
            for name, path in zip(progress.stops, paths, strict=True)
            if name in whole.passages
        ]
        return context.render("readers/read-up-to.md", stops=stops, is_linear=progress.is_linear)

    def script() -> str:
        data = {
            "isLinear": progress.is_linear,
            "stops": paths,
            "pages": {each.path: f"{each.told:x}" for each in (*pages, page) if each.told is not None},
            "lateNames": progress.late_names(),
        }
        return f"var storyBibleProgress = {json.dumps(data)};\n{context.templates.joined('readers', '.js')}"

    page = Page(
        PATH,
        "How far have you read?",
        form,
        in_nav=True,
        in_search=False,
        told=context.told.always,
        audience=READERS,
    )
    yield page
    yield Download(SCRIPT, script, READERS)
