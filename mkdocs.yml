site_name: Story Bible for MkDocs
site_description: A story bible, beat sheets and tension charts for branching fiction
site_url: !ENV SITE_URL
docs_dir: site_src

nav:
  - index.md
  - The example: bible/index.md
  - Manual:
      - Start here:
          - manual/getting-started.md
          - manual/pages.md
      - Your story:
          - manual/sources.md
          - manual/manuscripts.md
          - manual/writing-tools.md
          - manual/notes.md
          - manual/ink.md
          - manual/yarn.md
      - Building the bible:
          - manual/names.md
          - manual/speakers.md
          - manual/extraction.md
          - manual/facts.md
          - manual/canon.md
          - manual/time.md
      - Checking the story:
          - manual/checks.md
          - manual/contradictions.md
          - manual/standing.md
          - manual/routes.md
          - manual/state.md
          - manual/pacing.md
      - Sharing it:
          - manual/readers.md
          - manual/publishing.md
          - manual/templates.md
          - manual/pull-requests.md
      - Simulated stories:
          - manual/simulations.md
          - manual/arcs.md
          - manual/worlds.md
      - Reference:
          - manual/reference.md
          - manual/formats.md
          - manual/measurements.md
          - manual/architecture.md

theme:
  name: material
  font: false # no request to a third party
  features: [navigation.instant, navigation.tabs, navigation.sections, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: {icon: material/weather-sunny, name: Switch to light}

extra_css: [manual.css]

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.superfences

plugins:
  - search
  - story-bible:
      story: example/story/
      canon: example/canon.yml
      simulations: example/simulations/
      audience: author # the example is there to show every page
