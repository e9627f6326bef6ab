# The week before "Candle Ice" begins. After a change, run:
#   storybible simulate example/world.yml --out example/simulations/lake-vesper.world.json
name: Lake Vesper
tagline: The last week of the ice road, as it bears down on Maren Holt.
opening: {time: dawn}

nodes:
  - {type: character, id: maren, name: Maren Holt, character_type: player}
  - {type: character, id: osric, name: Osric Vane, character_type: companion}
  - {type: character, id: tobin, name: Tobin Holt, character_type: companion}
  - {type: character, id: ilse, name: Ilse Brandt, character_type: major}
  - {type: character, id: dagny, name: Dagny Orr, character_type: major}
  - {type: character, id: pike, name: Corwin Pike, character_type: major, connection: 0.9}

  - {type: place, id: eddermouth, name: Eddermouth, place_type: region}
  - {type: place, id: bell_house, name: the Bell House, place_type: room}
  - {type: place, id: weigh_house, name: the Weigh House, place_type: room}
  - {type: place, id: eel_pot, name: the Eel Pot, place_type: room}
  - {type: place, id: skerrow, name: Skerrow, place_type: village}
  - {type: place, id: halfway_inn, name: the halfway inn, place_type: camp}
  - {type: place, id: coast, name: the coast, place_type: region}

  - type: narrative
    id: debt
    name: Tobin owes Pike
    content: Forty crowns, lost at dice, with their mother's house as the pledge.
    narrative_type: debt
    about: {characters: [tobin]}
  - type: narrative
    id: pike_collects
    name: Pike always collects
    content: He has never forgiven a debt, and he comes for it in person.
    narrative_type: reputation
    about: {characters: [pike]}
  - type: narrative
    id: charity
    name: The convoy is charity
    content: Pike is sending six sledges of grain to Skerrow and asks nothing for it.
    narrative_type: claim
    about: {characters: [pike]}
    truth: 0.3
  - type: narrative
    id: iron
    name: Iron under the grain
    content: The sacks hide bars of iron, to cheat the toll.
    narrative_type: secret
    about: {characters: [pike, ilse]}
    weight: 0.1
  - type: narrative
    id: sound_ice
    name: The Narrows will bear
    content: The Ice Book says fourteen inches, day after day.
    narrative_type: account
    about: {characters: [osric], places: [bell_house]}
    truth: 0
  - type: narrative
    id: failing_eyes
    name: Osric cannot see
    content: The old warden has not been out on the ice for a month.
    narrative_type: secret
    about: {characters: [osric]}
    weight: 0.2
  - type: narrative
    id: fever
    name: Skerrow is starving
    content: The island has fever and no bread.
    narrative_type: rumor
    about: {characters: [dagny], places: [skerrow]}

  - type: tension
    id: debt_called
    name: Pike calls in the debt
    description: Tobin must drive the convoy, whatever the ice is like, or lose the house.
    narratives: [pike_collects]
    pressure: 0.1
    base_rate: 0.0018
  - type: tension
    id: osric_found_out
    name: Osric is found out
    description: The soundings in the Ice Book stop being believed.
    narratives: [sound_ice, failing_eyes]
    pressure_type: hybrid
    base_rate: 0.00015
    progression:
      - {at: Day 3 noon, pressure_floor: 0.4}
  - type: tension
    id: thaw
    name: The ice goes out
    description: The thaw cares nothing for what anyone believes.
    pressure_type: scheduled
    pressure: 0.2
    progression:
      - {at: Day 2 afternoon, pressure: 0.35}
      - {at: Day 4 afternoon, pressure: 0.55}
      - {at: Day 6 afternoon, pressure: 0.8}

links:
  - {type: contains, from: eddermouth, to: bell_house}
  - {type: contains, from: eddermouth, to: weigh_house}
  - {type: contains, from: eddermouth, to: eel_pot}
  - {type: geography, from: eddermouth, to: skerrow, path_distance: 4 hours}
  - {type: geography, from: eddermouth, to: halfway_inn, path_distance: 1 day}
  - {type: geography, from: halfway_inn, to: coast, path_distance: 1.5 days}

  - {type: present, from: maren, to: bell_house}
  - {type: present, from: osric, to: bell_house}
  - {type: present, from: tobin, to: eel_pot}
  - {type: present, from: ilse, to: weigh_house}
  - {type: present, from: dagny, to: skerrow}
  - {type: present, from: pike, to: coast}

  - {type: belief, character: maren, narrative: debt, believes: 0.3}
  - {type: belief, character: maren, narrative: pike_collects, believes: 0.1}
  - {type: belief, character: maren, narrative: charity, believes: 0.8}
  - {type: belief, character: maren, narrative: sound_ice, believes: 0.9}
  - {type: belief, character: maren, narrative: fever, believes: 0.6}
  - {type: belief, character: osric, narrative: sound_ice, believes: 0.5}
  - {type: belief, character: osric, narrative: failing_eyes, believes: 1, hides: 1}
  - {type: belief, character: tobin, narrative: debt, believes: 1}
  - {type: belief, character: tobin, narrative: pike_collects, believes: 0.1}
  - {type: belief, character: ilse, narrative: iron, believes: 0.7, hides: 1}
  - {type: belief, character: ilse, narrative: sound_ice, believes: 0.8}
  - {type: belief, character: dagny, narrative: fever, believes: 1, spreads: 1}
  - {type: belief, character: pike, narrative: debt, believes: 1}
  - {type: belief, character: pike, narrative: pike_collects, believes: 1}
  - {type: belief, character: pike, narrative: iron, believes: 1, hides: 1}

  - {type: narrative_link, from: debt, to: pike_collects, subsumes: 0.02}
  - {type: narrative_link, from: pike_collects, to: iron, elaborates: 0.05}
  - {type: narrative_link, from: fever, to: sound_ice, supports: 0.05}
  - {type: narrative_link, from: iron, to: charity, contradicts: 0.1}
  - {type: narrative_link, from: fever, to: charity, supports: 0.1}
  - {type: narrative_link, from: failing_eyes, to: sound_ice, contradicts: 0.1}
  - {type: narrative_link, from: sound_ice, to: failing_eyes, supersedes: 0.05}

timeline:
  - {at: Day 3 dusk, type: travel, character: pike, to: halfway_inn, note: He has heard that the thaw is early.}
  - {at: Day 4 dusk, type: travel, character: pike, to: weigh_house}
  - {at: Day 5 morning, type: travel, character: pike, to: bell_house, note: He settles by the wardens' stove to wait.}
  - {at: Day 6 noon, type: travel, character: dagny, to: eel_pot, note: She has walked over the ice for medicine.}
  - {at: Day 6 dusk, type: belief, character: maren, narrative: fever, believes: 1}
  - {at: Day 6 night, type: reset, tension: debt_called, pressure: 0.2, note: Tobin agrees to drive.}
  - {at: Day 7 dawn, type: belief, character: maren, narrative: failing_eyes, believes: 0.9, note: He holds the Ice Book upside down.}
  - {at: Day 7 dawn, type: focus, narrative: failing_eyes, focus: 3}
