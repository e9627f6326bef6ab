# Answers the pull-request comment "/extract-story-bible", or "/extract-story-bible full".
# It needs a runner of your own, labelled "ollama", where Ollama is running. Without one, delete this file.
name: Extract the story's facts

on:
  issue_comment:
    types: [created]

permissions:
  contents: read

jobs:
  # This keeps strangers off your runner. The command asks again, and refuses forks.
  permission:
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/extract-story-bible')
    runs-on: ubuntu-latest
    outputs:
      can_write: ${{ steps.ask.outputs.can_write }}
    steps:
      - id: ask
        run: |
          answer=$(curl --silent --show-error --fail --globoff --header "Authorization: Bearer $GITHUB_TOKEN" \
            "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/collaborators/$LOGIN/permission")
          if grep --quiet --extended-regexp '"permission": *"(admin|write)"' <<< "$answer"; then
            echo can_write=true >> "$GITHUB_OUTPUT"
          else
            echo "Only someone who can write to this repository can start an extraction."
          fi
        env:
          GITHUB_TOKEN: ${{ github.token }}
          LOGIN: ${{ github.event.comment.user.login }}

  extract:
    needs: permission
    if: needs.permission.outputs.can_write == 'true'
    runs-on: ${{ vars.STORYBIBLE_RUNNER || 'ollama' }}
    timeout-minutes: 720
    concurrency:
      group: story-bible-extract-${{ github.event.issue.number }}
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7 # The default branch, never the pull request's: that one is only read.
        with:
          persist-credentials: false
      # On your own runner this needs setting up once. See "Pull requests" in the manual.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # Your runner keeps what it installed last time, and would take a newer copy of the plugin for the same.
      - run: pip install --force-reinstall -r requirements.txt
      - run: storybible pull-request extract
        env:
          GITHUB_TOKEN: ${{ github.token }}
          STORYBIBLE_MODEL: ${{ vars.STORYBIBLE_MODEL }}
          STORYBIBLE_ALLOW_CLOUD: ${{ vars.STORYBIBLE_ALLOW_CLOUD }}
