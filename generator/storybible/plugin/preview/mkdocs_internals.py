"""Every private name of MkDocs that the preview needs. They are stable: 1.6 is the last release to run plugins."""

from mkdocs.commands.build import _build_page as build_page
from mkdocs.commands.build import _build_theme_template as build_theme_template
from mkdocs.commands.build import _populate_page as populate_page
from mkdocs.livereload import LiveReloadServer

__all__ = ["build_page", "build_theme_template", "populate_page", "request_rebuild"]


def request_rebuild(server: LiveReloadServer) -> None:
    """Do what the server's own file watcher does on a change."""
    with server._rebuild_cond:
        server._want_rebuild = True
        server._rebuild_cond.notify_all()
