# The author's word on the example's bible. The cache beside mkdocs.yml is as the model left it.
version: 1

names:
  Dagny Orr:
    aliases: [the doctor]
    summary: The only doctor in Skerrow, who has crossed the ice on foot to fetch medicine.
    public: yes
  Ilse Brandt:
    aliases: [the reeve]
  Lake Vesper:
    aliases: [the lake]
  Widow's Reach:
    kind: place
  medicine chest:
    kind: thing

ignore: [warden, ice warden, "Maren's brother", "Pike's partners"]

reject:
  - Maren rang for six hours
  - Maren refuses to go back
  - Pike has been hauling grain
  - Pike has never seen grain
  - The auger comes out
  - Dagny Orr walked over the ice to Skerrow
  - She was right
  - ice warden of Eddermouth for thirty-one years

correct:
  - fact: The subject knows
    to: Osric says that he knows what the ice ought to be.
    move_to: Osric
  - fact: The subject holds
    to: Osric gives Maren his auger.
    move_to: Osric
  - fact: before the subject
    to: The auger belonged to five wardens before Osric.
  - fact: Osric taught the rule
    to: Osric taught Maren the rule of the bell in her first winter.
    type: history
  - fact: Tobin owes forty crowns
    to: Tobin owes Corwin Pike forty crowns.
  - fact: Only a hard night frost
    move_to: Candle ice
    type: rule
  - fact: Corwin Pike drowned
    type: event
  - fact: a debt is a debt
    type: event
  - fact: The reins are wound
    type: event
  - fact: grey as a fish
    type: event
  - fact: Maren takes one bar
    type: event
  - fact: Maren drills the Narrows every morning
    type: event
  - fact: People say Maren
    type: event
  - fact: Maren would not let them
    type: event
  - fact: Maren was warden of Eddermouth for forty years
    type: event

add:
  - fact: A warden who crosses her own closed road is no warden.
    type: rule
    quote: A warden who crosses her own closed road is no warden
  - fact: Even the reeve cannot overrule a warden.
    type: rule
    quote: Even the reeve cannot overrule a warden
  - fact: Osric is Maren's teacher.
    about: Osric
    related: Maren
    type: relationship
    quote: He had taught her the rule in her first winter
  - fact: Maren laid the iron on the reeve's table.
    about: Maren
    type: event
    quote: Maren laid the iron on the table
  - fact: Maren leaves her rope at the inn.
    about: Maren
    quote: Maren hung her rope on the peg by the door
    loses: her rope
  - fact: Maren learns that Osric is going blind.
    about: Maren
    quote: It had begun at midwinter, he said
    learns: that Osric is going blind
  - fact: Maren learns that the sacks hold iron.
    about: Maren
    quote: Under a hand's depth of barley lay bars of black iron
    learns: that the sacks hold iron

summaries:
  Unloading: The iron is taken off the sledges. Pike drives out alone, and drowns.
  The Weigh House: Maren finds iron under the grain, and Pike threatens her.
  Bread in Skerrow: The medicine reaches Skerrow, and all eleven children live.
  Open Water: The Narrows melt overnight. Maren was right, and Dagny is drowned.
