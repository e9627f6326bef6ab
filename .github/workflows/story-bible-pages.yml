# Publishes the site on each push to the default branch.
# Once, on GitHub: Settings > Pages > Source > GitHub Actions.
name: Publish the story bible

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  publish:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/configure-pages@v6
        id: pages
      - run: pip install -r requirements.txt
      # With --strict, a damaged file stops the run here, and the published site stays as it was.
      - run: mkdocs build --strict --site-dir "$RUNNER_TEMP/site"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - uses: actions/deploy-pages@v5
        id: deploy
