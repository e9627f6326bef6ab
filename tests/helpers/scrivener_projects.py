"""Scrivener projects, with as much of a real one's files as a reader needs."""

from itertools import count
from xml.sax.saxutils import escape


def rtf(text):
    """As Scrivener writes it on a Mac: a backslash ends a paragraph, and other letters are UTF-16 units."""
    text = text.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}").replace("\n", "\\\n")
    units = memoryview(text.encode("utf-16-le")).cast("h")
    body = "".join(chr(unit) if 0 < unit < 128 else f"\\uc0\\u{unit} " for unit in units)
    return r"{\rtf1\ansi\ansicpg1252{\fonttbl\f0\fswiss\fcharset0 Optima;}\f0\fs24 " + body + "}"


def item(title, *children, text=None, kind=None, compiled=True):
    return title, children, text, kind or ("Folder" if children else "Text"), compiled


def write_project(site, *top, folder="story/Mill.scriv", version=3):
    """Items are numbered from 1 as they are listed. One titled “Templates” is the folder of templates."""
    keys, templates = count(1), []

    def binder(title, children, text, kind, compiled):
        key = next(keys)
        templates.extend([f"<TemplateFolderUUID>U{key}</TemplateFolderUUID>"] * (title == "Templates"))
        if text is not None:
            path = f"Data/U{key}/content.rtf" if version == 3 else f"Docs/{key}.rtf"
            site.write(f"{folder}/Files/{path}", text if text.startswith("{\\rtf") else rtf(text))
        flag = "<IncludeInCompile>Yes</IncludeInCompile>" * compiled
        return (
            f'<BinderItem ID="{key}" UUID="U{key}" Type="{kind}"><Title>{escape(title)}</Title>'
            f"<MetaData>{flag}</MetaData>"
            f"<Children>{''.join(binder(*each) for each in children)}</Children></BinderItem>"
        )

    items = "".join(binder(*each) for each in top)
    return site.write(
        f"{folder}/Mill.scrivx",
        f"<ScrivenerProject><Binder>{items}</Binder>{''.join(templates)}</ScrivenerProject>",
    )


def draft(*children):
    return item("Manuscript", *children, kind="DraftFolder", compiled=False)
