"""Turns a loaded project into Markdown pages and assets. Knows nothing of MkDocs.

Start at `build.py`. It filters the project for one audience (`editions/`), wraps the result in a `Context`, and
collects the `outputs` of each section: `bible/`, `map/`, `pacing/`, `runs/` and `worlds/`. Those render the Jinja
files in `templates/`, through `templates.py`.
"""
