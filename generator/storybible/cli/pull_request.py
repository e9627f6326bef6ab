import os
from pathlib import Path

import click

from storybible.cli.ollama import ollama_options
from storybible.cli.output import EXIT_FINDINGS, StoryBibleCommand, say
from storybible.github.extract_command import handle_comment
from storybible.github.report import post_report
from storybible.github.workflow import Workflow
from storybible.llm.ollama.client import Ollama
from storybible.settings import read_settings


@click.command("pull-request", cls=StoryBibleCommand)
@click.argument("job", type=click.Choice(["report", "extract"]))
@ollama_options
def command(job: str, ollama: Ollama) -> None:
    """Post the report on a pull request, or answer its /extract-story-bible comment.

    The workflows that `storybible init` writes run this. It takes all that it needs from GitHub's environment.
    """
    workflow = Workflow.from_environment(os.environ)
    if job == "report":
        # Not `say`, which would escape the `::` that starts an annotation.
        for line in post_report(workflow, read_settings(Path.cwd())):
            click.echo(line.encode(errors="replace"))
        return
    result = handle_comment(workflow, ollama, Path.cwd())
    say(result.log)
    if result.is_failure:
        raise click.exceptions.Exit(EXIT_FINDINGS)
