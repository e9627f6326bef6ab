# Your word on the story bible. What you write here wins over anything found or extracted.
# To use an example, remove the "#" from the start of its lines and put in your own names.
version: 1

## Join spellings, say what something is, or introduce someone in your own words.
#names:
#  Ada Quill:
#    kind: character   # or place, or thing
#    aliases: [Ada, the clockmaker]
#    summary: Mends clocks, and keeps none.

## Words that were taken for names and are not.
#ignore: [Hush, Tuesday]

## Facts to leave out. A few words of the statement are enough.
#reject:
#  - is afraid of the dark

## Facts to put right.
#correct:
#  - quote: she had wound it for thirty years
#    to: Ada has kept the town clock for thirty years.

## Facts to add, with the story's words if it has them.
#add:
#  - fact: Ada is left-handed.
#    about: Ada Quill
#    quote: the tweezers in her left hand

## A passage in one line, in place of the model's.
#summaries:
#  The Tower: Ada finds the clock stopped.

## Disagreements that you mean: a few words from each side.
#intended:
#  - first: the tower has ninety steps
#    second: all hundred steps

## Findings that you have seen, and want as they are. The Review page gives these lines for each.
#accepted:
#  - finding: variable-never-read
#    about: $$mood

## Folders and files that are not part of the story, and the order of its chapters.
#leave_out: [Notes, Research]
#order: [The Storm, Landfall]

## Ways through the story that only a script makes.
#starts: [Chapter Two]
#links:
#  The Workshop: [The Tower, The Cellar]

## Endings that lead on, as to a menu, and passages that lead nowhere but are not endings.
#endings: [The Clock Strikes]
#not_endings: [Glossary]

## Passages on the route of a reader who makes no effort, and routes of your own to chart.
#default_route: [Stay at Home]
#routes:
#  The brave way: [The Tower]

## Tension, from 0 to 10.
#tension:
#  The Tower: 8

## When passages happen, and which look back.
#dates:
#  The Tower: Day 3, 20:00
#flashbacks: [The Cellar]

## Passages to leave out of the reader edition.
#spoilers: [The Cellar]
