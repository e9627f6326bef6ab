site_name: $title
site_url: !ENV SITE_URL # the publishing workflow fills this in
docs_dir: $pages
site_dir: $built # each build empties this folder, so keep nothing of your own in it

theme:
  name: material
  font: false # no request to a third party
  features: [navigation.instant, navigation.sections, navigation.expand]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: {icon: material/weather-sunny, name: Switch to light}

plugins:
  - search
  - story-bible:
      story: $story
      # A push publishes the readers' edition: facts and short quotes, with no spoilers or review pages.
      # To publish the story's whole text as well, remove the "#" from the next line.
      #full_text: true
