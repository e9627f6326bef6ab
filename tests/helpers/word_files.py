"""Word documents, with as much of a real one's parts as a reader needs."""

import io
import zipfile

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
# Word gives a built-in style an id in the user's language, and a name in English.
STYLES = {"Titel": "Title", "berschrift1": "heading 1", "berschrift2": "heading 2", "Verzeichnis1": "toc 1"}
TITLE, HEADING_1, HEADING_2, CONTENTS = STYLES


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, style=None):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}{content if content.startswith('<') else run(content)}</w:p>"


def docx(*paragraphs, comment="", footnote="", more_styles="", numbering=""):
    styles = (
        f'<w:style w:type="paragraph" w:styleId="{k}"><w:name w:val="{v}"/></w:style>'
        for k, v in STYLES.items()
    )
    parts = {
        "document": f"<w:body>{''.join(paragraphs)}</w:body>",
        "styles": "".join(styles) + more_styles,
        "numbering": numbering,
        "comments": f'<w:comment w:id="0" w:author="Editor">{paragraph(comment)}</w:comment>',
        "footnotes": f'<w:footnote w:id="1">{paragraph(footnote)}</w:footnote>',
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f'<?xml version="1.0"?><w:{name} {W}>{content}</w:{name}>')
    return file.getvalue()
