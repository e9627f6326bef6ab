# Answers the pull-request comment "/extract-story-bible", or "/extract-story-bible full".
# It needs a runner of your own, labelled "ollama", where Ollama is running. Without one, delete this file.
name: Extract the story's facts

on:
  issue_comment:
    types: [created]

permissions:
  contents: read

jobs:
  extract:
    # This only keeps strangers off your runner. The command asks GitHub who may write, and refuses forks.
    if: >-
      github.event.issue.pull_request
      && startsWith(github.event.comment.body, '/extract-story-bible')
      && contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association)
    runs-on: ${{ vars.STORYBIBLE_RUNNER || 'ollama' }}
    timeout-minutes: 720
    concurrency:
      group: story-bible-extract-${{ github.event.issue.number }}
    permissions:
      contents: write
      pull-requests: write
    steps:
      # The default branch, never the pull request's: that one is only read.
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - run: storybible pull-request extract
        env:
          GITHUB_TOKEN: ${{ github.token }}
          STORYBIBLE_MODEL: ${{ vars.STORYBIBLE_MODEL }}
