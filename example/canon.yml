# The author's word on the example's bible. The cache beside mkdocs.yml is as the model left it.
version: 1

names:
  Maren Holt:
    summary: The apprentice who must sign for the last convoy of the winter, or refuse.
  Osric Vane:
    summary: Ice warden of Eddermouth, and Maren's teacher.
  Tobin Holt:
    summary: Maren's brother, who drives the lead sledge.
  Dagny Orr:
    aliases: [the doctor]
    summary: Has crossed the ice on foot to fetch medicine for Skerrow.
  Ilse Brandt:
    aliases: [the reeve]
    summary: Governs Eddermouth with her back to the lake.
  Corwin Pike:
    summary: Owns the convoy, and wants it across today.
  Lake Vesper:
    aliases: [the lake]
  medicine chest:
    kind: thing

reject:
  - fact: The day was beautiful
  - fact: The stars came out
  - fact: Somewhere to the right
  - fact: The strokes came raggedly

correct:
  - fact: knew the law
    to: No sledge may cross Lake Vesper until a warden has signed the Ice Book.
    move_to: Ice Book
    type: rule
  - fact: Sound ice rings
    type: rule
  - fact: The Narrows were open water
    type: event
  - fact: Meltwater lay
    type: event
  - fact: The current there
    to: The current thins the ice of the Narrows from below.
    move_to: Narrows
    type: setting
  - fact: The sun never touched
    to: The ice of Widow's Reach is the last on the lake to rot.
    move_to: Widow's Reach
  - fact: Tobin cut the reins
    to: Tobin cut the reins and caught Maren's rope.
  - fact: felt along the wall
    to: Osric gave Maren his auger.

add:
  - fact: Even the reeve cannot overrule a warden.
    type: rule
    quote: Even the reeve cannot overrule a warden
  - fact: Three strokes of the bell close the ice road until the next winter.
    type: rule
    quote: Three strokes close the ice road until the next winter
  - fact: Only a hard night frost will knit candle ice, and then only until sunrise.
    type: rule
    quote: Only a hard night frost will knit it, and then only until sunrise
  - fact: Osric taught Maren her trade.
    about: Osric
    related: Maren
    type: relationship
    quote: He had taught her the rule in her first winter
  - fact: The medicine chest sank.
    about: medicine chest
    type: event
    quote: The medicine chest sank without a sound
