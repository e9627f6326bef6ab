# Keeps one comment on each pull request: broken links, continuity errors, and what the bible gains and loses.
# It needs no model, and findings never fail it.
name: Report on the story

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: story-bible-report-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  report:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - run: storybible pull-request report
        env:
          GITHUB_TOKEN: ${{ github.token }}
