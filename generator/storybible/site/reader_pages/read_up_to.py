"""The Read up to form, and the script that hides what lies beyond the reader's answer.

The author of a manuscript has it too, to see the bible as of any chapter.
"""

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
        template = "readers/read-up-to.md" if context.for_readers else "readers/as-of.md"
        return context.render(template, stops=stops, is_linear=progress.is_linear)

    def script() -> str:
        data = {
            "isLinear": progress.is_linear,
            "stops": paths,
            "titles": None if context.for_readers else progress.stops,
            "pages": {each.path: f"{each.told:x}" for each in (*pages, page) if each.told is not None},
            "lateNames": progress.late_names(),
        }
        return f"var storyBibleProgress = {json.dumps(data)};\n{context.templates.joined('readers', '.js')}"

    page = Page(
        PATH,
        "How far have you read?" if context.for_readers else "As of a chapter",
        form,
        in_nav=True,
        in_search=False,
        told=context.told.always,
        audience=READERS,
    )
    yield page
    yield Download(SCRIPT, script, READERS)
