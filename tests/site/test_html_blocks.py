import markdown
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.site.html_blocks import stash_html

PIECES = [
    "# Title",
    "Some *words*.",
    "- an item",
    "<p>*plain*</p>",
    '<div class="a">\n<div>in</div>\n\n*still plain*\n</div>',
    "<details><summary>More</summary>\n<ul>\n<li>_x_</li>\n</ul>\n</details>",
    "<div markdown>\n*asked for*\n</div>",
    "```\n<p>code</p>\n```",
    "<!--\n<p>hidden</p>\n-->",
    "<nav>\n<p>inside</p>\n</nav>",
    "<pre>\n<p>kept</p>\n</pre>",
]


def html(text):
    return markdown.markdown(text, extensions=["fenced_code", "md_in_html"])


@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_a_page_comes_out_as_markdown_alone_would_make_it(pieces):
    page = "\n\n".join(pieces)
    held_back = stash_html(page)
    assert held_back.restore(html(held_back.markdown)).split() == html(page).split()


@pytest.mark.parametrize(
    ("page", "blocks"), [("# A\n\n<p>b</p>\n\n<ul></ul>\n\nc\n\n<p>d</p>", 2), ("<div>open", 0)]
)
def test_only_closed_blocks_are_set_aside(page, blocks):
    assert len(stash_html(page).blocks) == blocks


def test_anchors_in_blocks_are_known():
    assert stash_html('<p id="one"><mark id="two">a</mark></p>').anchors == {"one", "two"}
