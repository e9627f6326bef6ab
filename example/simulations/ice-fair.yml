# An evening in the world of "Candle Ice", ten weeks before it begins. These events are authored, not simulated.
# They give no tension, so it is worked out from what each event is and what it changes.
format_version: 1.0.0
metadata:
  title: The Ice Fair
  setting: Midwinter in Eddermouth, on the night that the ice road to Skerrow is opened.
  authored: true
  total_sim_time: 280

agents:
  - id: maren
    name: Maren Holt
    goal_summary: To deserve the warden's trust
    primary_flaw: She takes on burdens without asking whose they are
    emotional_state: {hope: 0.5}
  - id: osric
    name: Osric Vane
    goal_summary: To open his thirty-first road without losing a horse
    primary_flaw: He would sooner be wrong than be helped
    emotional_state: {fear: 0.2}
  - id: tobin
    name: Tobin Holt
    goal_summary: To put the money back before anyone counts it
    primary_flaw: He believes in the next throw
    emotional_state: {hope: 0.4, shame: 0.2}
  - id: ilse
    name: Ilse Brandt
    goal_summary: To bury nobody else from the lake
    primary_flaw: She does not ask when she fears the answer
    emotional_state: {fear: 0.2}
  - id: dagny
    name: Dagny Orr
    goal_summary: To get home with a full medicine chest
    primary_flaw: She will spend anyone for her patients
    emotional_state: {fear: 0.3}
  - id: pike
    name: Corwin Pike
    goal_summary: To own a carter who cannot say no
    primary_flaw: He thinks that a bought friend stays bought
    emotional_state: {hope: 0.3}

locations:
  landing: the landing
  bell_house: the Bell House
  eel_pot: the Eel Pot
  weigh_house: the Weigh House
  road: the ice road

secrets:
  - {id: dice, description: Pike's dice are loaded., about: tobin, holder: pike, dramatic_weight: 0.9}
  - {id: roof, description: Tobin has spent the money for their mother's roof., about: tobin, holder: tobin, dramatic_weight: 0.6}
  - {id: fever, description: The fever has reached Skerrow., about: dagny, holder: dagny, dramatic_weight: 0.8}
  - {id: wall, description: Pike is paying for the harbour wall., about: ilse, holder: [ilse, pike], dramatic_weight: 0.5}
  - {id: markers, description: The last markers stand over the warm spring., about: osric, dramatic_weight: 1}
  - {id: blame, description: Maren set the last markers., about: osric, truth_value: false, dramatic_weight: 0.7}

events:
  - id: last-trees
    description: Osric comes in off the ice at dusk and tells Maren that he has set the last marker trees himself.
    dialogue: I was marking that road before you could stand on it.
    type: chat
    sim_time: 0
    location_id: landing
    source_agent: osric
    target_agents: [maren]
  - id: offer
    description: Maren offers to walk the line once more, and Osric tells her to go and eat something.
    type: chat
    sim_time: 4
    location_id: landing
    source_agent: maren
    target_agents: [osric]
    causal_links: [last-trees]
    deltas:
      - {kind: relationship, agent: maren, agent_b: osric, attribute: affection, value: 0.1}
  - id: stalls
    description: Tobin buys Maren hot chestnuts with a coin that he has to borrow from her.
    type: chat
    sim_time: 8
    location_id: landing
    source_agent: tobin
    target_agents: [maren]
    deltas:
      - {kind: relationship, agent: maren, agent_b: tobin, attribute: affection, value: 0.15}
  - id: roof-question
    description: Maren asks when the thatcher is coming, and Tobin says that he has been paid.
    dialogue: Tuesday, or the Tuesday after.
    type: lie
    sim_time: 12
    location_id: landing
    source_agent: tobin
    target_agents: [maren]
    causal_links: [stalls]
    deltas:
      - {kind: belief, agent: maren, attribute: roof, value: believes_false}
      - {kind: agent_emotion, agent: tobin, attribute: shame, value: 0.2}
      - {kind: pacing, agent: tobin, attribute: stress, value: 0.3}
  - id: arrival
    description: Dagny walks in from Skerrow with an empty medicine chest.
    type: social_move
    sim_time: 16
    location_id: landing
    source_agent: dagny
    deltas:
      - {kind: pacing, agent: dagny, attribute: stress, value: 0.3}
  - id: welcome
    description: Ilse asks how the island is wintering, and Dagny tells her that it has only coughs.
    dialogue: Nothing that spring won't cure.
    type: lie
    sim_time: 20
    location_id: landing
    source_agent: dagny
    target_agents: [ilse]
    causal_links: [arrival]
    deltas:
      - {kind: belief, agent: ilse, attribute: fever, value: believes_false}
      - {kind: agent_emotion, agent: dagny, attribute: shame, value: 0.2}
  - id: signing
    description: Osric signs the Ice Book, and Ilse declares the road open.
    type: physical
    sim_time: 25
    location_id: bell_house
    source_agent: osric
    target_agents: [ilse, maren]
    causal_links: [last-trees]
    deltas:
      - {kind: agent_emotion, agent: ilse, attribute: hope, value: 0.3}
  - id: bell
    description: Osric hands Maren the rope, and lets her ring the road open for the first time.
    type: physical
    sim_time: 28
    location_id: bell_house
    source_agent: maren
    target_agents: [osric]
    causal_links: [signing]
    deltas:
      - {kind: agent_emotion, agent: maren, attribute: hope, value: 0.3}
      - {kind: relationship, agent: maren, agent_b: osric, attribute: trust, value: 0.2}
  - id: receipt
    description: Pike shows Ilse the mason's bill for the harbour wall, marked paid, and puts it back in his own pocket.
    dialogue: Think of it as a present. I do.
    type: confide
    sim_time: 34
    location_id: weigh_house
    source_agent: pike
    target_agents: [ilse]
    causal_links: [signing]
    deltas:
      - {kind: relationship, agent: ilse, agent_b: pike, attribute: obligation, value: 0.3}
      - {kind: agent_emotion, agent: ilse, attribute: shame, value: 0.2}
  - id: small-favour
    description: Pike asks for a sledge race on the new road, by torchlight, and Ilse finds that she cannot refuse.
    type: chat
    sim_time: 38
    location_id: weigh_house
    source_agent: pike
    target_agents: [ilse]
    causal_links: [receipt]
    deltas:
      - {kind: agent_emotion, agent: ilse, attribute: fear, value: 0.2}
      - {kind: pacing, agent: ilse, attribute: stress, value: 0.3}
  - id: price
    description: Dagny asks Pike the price of fever bark, and he names three times what she has.
    type: chat
    sim_time: 44
    location_id: weigh_house
    source_agent: dagny
    target_agents: [pike]
    causal_links: [arrival]
    deltas:
      - {kind: agent_emotion, agent: dagny, attribute: anger, value: 0.2}
      - {kind: relationship, agent: dagny, agent_b: pike, attribute: trust, value: -0.15}
  - id: guess
    description: Pike counts how much bark she asked for, and works out how many beds that is.
    type: observe
    sim_time: 47
    location_id: weigh_house
    source_agent: pike
    target_agents: [dagny]
    causal_links: [price]
    deltas:
      - {kind: belief, agent: pike, attribute: fever, value: suspects}
  - id: first-throw
    description: Pike invites Tobin to a friendly game, and lets him win six crowns.
    type: chat
    sim_time: 54
    location_id: eel_pot
    source_agent: pike
    target_agents: [tobin]
    causal_links: [roof-question]
    deltas:
      - {kind: agent_emotion, agent: tobin, attribute: hope, value: 0.4}
      - {kind: relationship, agent: tobin, agent_b: pike, attribute: trust, value: 0.2}
  - id: supper
    description: Ilse drinks to thirty-one winters without a horse lost, and Osric does not drink.
    type: chat
    sim_time: 58
    location_id: eel_pot
    source_agent: ilse
    target_agents: [osric]
    causal_links: [signing]
  - id: confidence
    description: Dagny tells Osric that three children have the fever, and begs him to say nothing to the reeve.
    dialogue: She would shut the road, and then they would have fever and no flour.
    type: confide
    sim_time: 63
    location_id: eel_pot
    source_agent: dagny
    target_agents: [osric]
    causal_links: [price, welcome]
    deltas:
      - {kind: belief, agent: osric, attribute: fever, value: believes_true}
      - {kind: relationship, agent: dagny, agent_b: osric, attribute: trust, value: 0.2}
  - id: tally
    description: Maren, sweeping up, finds that Osric paced ninety yards between the last markers where the chart says sixty.
    type: observe
    sim_time: 68
    location_id: bell_house
    source_agent: maren
    causal_links: [offer, bell]
    deltas:
      - {kind: belief, agent: maren, attribute: markers, value: suspects}
      - {kind: agent_emotion, agent: maren, attribute: suspicion, value: 0.3}
  - id: luck-turns
    description: Pike changes the dice, for luck, and Tobin loses nine throws running.
    type: physical
    sim_time: 73
    location_id: eel_pot
    source_agent: pike
    target_agents: [tobin]
    causal_links: [first-throw]
    deltas:
      - {kind: agent_emotion, agent: tobin, attribute: fear, value: 0.3}
      - {kind: agent_emotion, agent: tobin, attribute: hope, value: -0.6}
      - {kind: pacing, agent: tobin, attribute: stress, value: 0.2}
  - id: watching
    description: Dagny, who weighs things for a living, notices how Pike's dice settle.
    type: observe
    sim_time: 77
    location_id: eel_pot
    source_agent: dagny
    target_agents: [pike]
    causal_links: [luck-turns, price]
    deltas:
      - {kind: belief, agent: dagny, attribute: dice, value: suspects}
      - {kind: agent_emotion, agent: dagny, attribute: suspicion, value: 0.4}
  - id: asking
    description: Maren asks Osric, as lightly as she can, which side of the warm spring he went.
    type: chat
    sim_time: 82
    location_id: eel_pot
    source_agent: maren
    target_agents: [osric]
    causal_links: [tally]
    deltas:
      - {kind: agent_emotion, agent: osric, attribute: fear, value: 0.2}
  - id: rebuke
    description: Osric tells Maren in front of the whole inn that one pull on a bell does not make a warden.
    dialogue: When I want my work checked, I will be dead.
    type: conflict
    sim_time: 85
    location_id: eel_pot
    source_agent: osric
    target_agents: [maren]
    causal_links: [asking]
    deltas:
      - {kind: relationship, agent: maren, agent_b: osric, attribute: trust, value: -0.25}
      - {kind: agent_emotion, agent: maren, attribute: shame, value: 0.3}
      - {kind: pacing, agent: osric, attribute: stress, value: 0.3}
      - {kind: pacing, agent: maren, attribute: stress, value: 0.3}
  - id: twenty
    description: Twenty crowns down, Tobin admits to Pike that he has nothing, not even the roof money.
    type: reveal
    sim_time: 91
    location_id: eel_pot
    source_agent: tobin
    target_agents: [pike]
    causal_links: [luck-turns]
    deltas:
      - {kind: belief, agent: pike, attribute: roof, value: believes_true}
      - {kind: relationship, agent: tobin, agent_b: pike, attribute: obligation, value: 0.4}
      - {kind: agent_emotion, agent: tobin, attribute: shame, value: 0.2}
  - id: wager
    description: Pike offers him double or nothing on the race, and Tobin signs without reading.
    dialogue: It's only paper. It says something about a house.
    type: chat
    sim_time: 95
    location_id: eel_pot
    source_agent: pike
    target_agents: [tobin]
    causal_links: [twenty, small-favour]
    deltas:
      - {kind: relationship, agent: tobin, agent_b: pike, attribute: obligation, value: 0.4}
      - {kind: pacing, agent: tobin, attribute: composure, value: -0.3}
  - id: lantern
    description: Maren takes a lantern and walks out along the markers alone.
    type: social_move
    sim_time: 101
    location_id: road
    source_agent: maren
    causal_links: [rebuke, tally]
  - id: second-thoughts
    description: Osric goes over the afternoon pace by pace, and cannot make the count come right.
    type: internal
    sim_time: 106
    location_id: eel_pot
    source_agent: osric
    causal_links: [rebuke]
    deltas:
      - {kind: belief, agent: osric, attribute: markers, value: suspects}
      - {kind: agent_emotion, agent: osric, attribute: fear, value: 0.2}
  - id: pocketed
    description: While Pike is calling for torches, Dagny slips one of his dice into her mitten.
    type: physical
    sim_time: 111
    location_id: eel_pot
    source_agent: dagny
    target_agents: [pike]
    causal_links: [watching]
  - id: harness
    description: Ilse tells Tobin that nobody would think less of him for not racing, and he whistles.
    type: chat
    sim_time: 116
    location_id: landing
    source_agent: tobin
    target_agents: [ilse]
    causal_links: [wager]
    deltas:
      - {kind: agent_emotion, agent: ilse, attribute: fear, value: 0.1}
  - id: brine
    description: Dagny drops the die into a jar of brine five times, and five times it turns the same face up.
    type: reveal
    sim_time: 121
    location_id: eel_pot
    source_agent: dagny
    causal_links: [pocketed]
    deltas:
      - {kind: belief, agent: dagny, attribute: dice, value: believes_true}
      - {kind: agent_emotion, agent: dagny, attribute: anger, value: 0.3}
  - id: spring
    description: Maren finds the last three markers standing in grey slush, right over the warm spring.
    type: observe
    sim_time: 127
    location_id: road
    source_agent: maren
    causal_links: [lantern]
    deltas:
      - {kind: belief, agent: maren, attribute: markers, value: believes_true}
      - {kind: agent_emotion, agent: maren, attribute: fear, value: 0.5}
      - {kind: agent_emotion, agent: maren, attribute: hope, value: -0.5}
      - {kind: pacing, agent: maren, attribute: stress, value: 0.3}
  - id: plea
    description: Osric asks Ilse to put off the race, and will not tell her why.
    dialogue: Call it an old man's knee.
    type: conflict
    sim_time: 131
    location_id: landing
    source_agent: osric
    target_agents: [ilse]
    causal_links: [second-thoughts, harness]
    deltas:
      - {kind: relationship, agent: ilse, agent_b: osric, attribute: trust, value: -0.15}
      - {kind: pacing, agent: osric, attribute: stress, value: 0.2}
  - id: overruled
    description: Pike wonders aloud whether the warden's signature is any good, and Osric says that it is.
    type: conflict
    sim_time: 134
    location_id: landing
    source_agent: pike
    target_agents: [ilse, osric]
    causal_links: [plea, receipt]
    deltas:
      - {kind: agent_emotion, agent: osric, attribute: shame, value: 0.3}
      - {kind: relationship, agent: osric, agent_b: pike, attribute: trust, value: -0.3}
      - {kind: pacing, agent: osric, attribute: composure, value: -0.3}
  - id: silence
    description: Dagny could stop the race with a word. She thinks what else the die might buy, and keeps it in her mitten.
    type: internal
    sim_time: 137
    location_id: landing
    source_agent: dagny
    causal_links: [brine, price]
    deltas:
      - {kind: agent_emotion, agent: dagny, attribute: shame, value: 0.3}
      - {kind: pacing, agent: dagny, attribute: stress, value: 0.2}
  - id: flag
    description: Ilse drops the flag with her back to the lake, and Tobin takes the lead.
    type: physical
    sim_time: 140
    location_id: landing
    source_agent: ilse
    target_agents: [tobin, pike]
    causal_links: [overruled, harness]
    deltas:
      - {kind: pacing, agent: ilse, attribute: stress, value: 0.3}
      - {kind: pacing, agent: ilse, attribute: composure, value: -0.3}
  - id: running
    description: Maren runs down the middle of the road swinging her lantern, and Tobin takes it for the finish.
    type: physical
    sim_time: 143
    location_id: road
    source_agent: maren
    target_agents: [tobin]
    causal_links: [spring, flag]
    deltas:
      - {kind: pacing, agent: maren, attribute: composure, value: -0.5}
      - {kind: pacing, agent: tobin, attribute: stress, value: 0.4}
      - {kind: pacing, agent: tobin, attribute: composure, value: -0.5}
      - {kind: pacing, agent: tobin, attribute: dramatic_budget, value: -0.7}
  - id: through
    description: Tobin's sledge goes through at the last marker, in sight of the whole town.
    type: catastrophe
    sim_time: 146
    location_id: road
    source_agent: tobin
    target_agents: [maren, osric, ilse, dagny, pike]
    causal_links: [running, wager, last-trees, silence]
    deltas:
      - {kind: agent_emotion, agent: tobin, attribute: fear, value: 0.5}
      - {kind: agent_emotion, agent: tobin, attribute: hope, value: -0.2}
      - {kind: agent_emotion, agent: ilse, attribute: fear, value: 0.4}
      - {kind: agent_emotion, agent: osric, attribute: shame, value: 0.3}
      - {kind: belief, agent: osric, attribute: markers, value: believes_true}
      - {kind: belief, agent: ilse, attribute: markers, value: believes_true}
      - {kind: belief, agent: tobin, attribute: markers, value: believes_true}
      - {kind: belief, agent: dagny, attribute: markers, value: believes_true}
      - {kind: belief, agent: pike, attribute: markers, value: believes_true}
      - {kind: relationship, agent: ilse, agent_b: osric, attribute: trust, value: -0.4}
      - {kind: relationship, agent: tobin, agent_b: osric, attribute: trust, value: -0.3}
  - id: traces
    description: Maren crawls out and cuts the traces, while Osric lies on the ice and holds her ankles.
    type: physical
    sim_time: 149
    location_id: road
    source_agent: maren
    target_agents: [tobin, osric]
    causal_links: [through]
    deltas:
      - {kind: relationship, agent: tobin, agent_b: maren, attribute: obligation, value: 0.4}
      - {kind: pacing, agent: maren, attribute: dramatic_budget, value: -0.4}
  - id: horse
    description: Osric talks the mare up on to sound ice, with Ilse hauling on the rope behind him.
    type: physical
    sim_time: 153
    location_id: road
    source_agent: osric
    target_agents: [tobin, ilse]
    causal_links: [traces]
    deltas:
      - {kind: agent_emotion, agent: ilse, attribute: fear, value: -0.6}
      - {kind: agent_emotion, agent: ilse, attribute: hope, value: -0.3}
      - {kind: agent_emotion, agent: osric, attribute: fear, value: -0.1}
      - {kind: relationship, agent: tobin, agent_b: osric, attribute: affection, value: 0.2}
      - {kind: pacing, agent: ilse, attribute: composure, value: -0.4}
      - {kind: pacing, agent: ilse, attribute: dramatic_budget, value: -0.5}
  - id: fury
    description: Ilse, wet to the waist, demands to know who set those markers.
    dialogue: I have stood here once before. Somebody is going to tell me.
    type: conflict
    sim_time: 158
    location_id: road
    source_agent: ilse
    target_agents: [osric, maren, pike]
    causal_links: [through, plea]
    deltas:
      - {kind: agent_emotion, agent: ilse, attribute: anger, value: 0.6}
      - {kind: relationship, agent: ilse, agent_b: osric, attribute: trust, value: -0.3}
      - {kind: pacing, agent: osric, attribute: stress, value: 0.3}
  - id: taking-it
    description: Before Osric can speak, Maren says that she set them.
    dialogue: He sent me, and I miscounted.
    type: lie
    sim_time: 161
    location_id: road
    source_agent: maren
    target_agents: [ilse, osric, pike]
    causal_links: [fury, spring]
    deltas:
      - {kind: belief, agent: ilse, attribute: blame, value: believes_true}
      - {kind: belief, agent: pike, attribute: blame, value: believes_true}
      - {kind: relationship, agent: ilse, agent_b: maren, attribute: trust, value: -0.5}
      - {kind: relationship, agent: osric, agent_b: maren, attribute: obligation, value: 0.6}
  - id: letting-her
    description: Osric opens his mouth, and lets the moment go by.
    type: internal
    sim_time: 164
    location_id: road
    source_agent: osric
    causal_links: [taking-it]
    deltas:
      - {kind: agent_emotion, agent: osric, attribute: shame, value: 0.3}
  - id: sentence
    description: Ilse stops Maren's wages until spring, and forbids her to touch the Ice Book for a month.
    type: conflict
    sim_time: 168
    location_id: landing
    source_agent: ilse
    target_agents: [maren]
    causal_links: [taking-it]
    deltas:
      - {kind: agent_emotion, agent: maren, attribute: anger, value: 0.2}
      - {kind: agent_emotion, agent: maren, attribute: fear, value: -0.4}
      - {kind: pacing, agent: ilse, attribute: composure, value: 0.4}
      - {kind: pacing, agent: ilse, attribute: dramatic_budget, value: 0.4}
  - id: thawing
    description: Dagny thaws Tobin's hands in a basin, and saves every finger.
    type: physical
    sim_time: 175
    location_id: eel_pot
    source_agent: dagny
    target_agents: [tobin]
    causal_links: [through]
    deltas:
      - {kind: relationship, agent: tobin, agent_b: dagny, attribute: trust, value: 0.3}
      - {kind: agent_emotion, agent: tobin, attribute: fear, value: -0.5}
      - {kind: pacing, agent: tobin, attribute: composure, value: 0.6}
      - {kind: pacing, agent: tobin, attribute: dramatic_budget, value: 0.6}
      - {kind: pacing, agent: tobin, attribute: stress, value: -0.4}
  - id: thanks
    description: Tobin tells Dagny about the roof money, and calls her the only honest soul in town.
    type: confide
    sim_time: 179
    location_id: eel_pot
    source_agent: tobin
    target_agents: [dagny]
    causal_links: [thawing, twenty]
    deltas:
      - {kind: belief, agent: dagny, attribute: roof, value: believes_true}
      - {kind: agent_emotion, agent: dagny, attribute: shame, value: 0.3}
  - id: collecting
    description: Pike points out that Tobin did not finish, and that twice twenty is forty.
    dialogue: There's no hurry. I may want some hauling done, toward spring.
    type: conflict
    sim_time: 185
    location_id: eel_pot
    source_agent: pike
    target_agents: [tobin]
    causal_links: [wager, through]
    deltas:
      - {kind: agent_emotion, agent: tobin, attribute: fear, value: 0.3}
      - {kind: relationship, agent: tobin, agent_b: pike, attribute: trust, value: -0.4}
  - id: the-die
    description: Dagny sets the loaded die on Pike's own scales.
    type: conflict
    sim_time: 192
    location_id: weigh_house
    source_agent: dagny
    target_agents: [pike]
    causal_links: [silence, thanks]
    deltas:
      - {kind: agent_emotion, agent: pike, attribute: fear, value: 0.4}
      - {kind: relationship, agent: pike, agent_b: dagny, attribute: trust, value: -0.4}
  - id: counter
    description: Pike asks after the sick children of Skerrow, and sees from her face that he has guessed right.
    type: reveal
    sim_time: 195
    location_id: weigh_house
    source_agent: pike
    target_agents: [dagny]
    causal_links: [the-die, guess]
    deltas:
      - {kind: belief, agent: pike, attribute: fever, value: believes_true}
      - {kind: agent_emotion, agent: dagny, attribute: fear, value: 0.2}
  - id: bargain
    description: Dagny sells Pike his die, and her silence, for all the fever bark in his store.
    type: physical
    sim_time: 199
    location_id: weigh_house
    source_agent: dagny
    target_agents: [pike]
    causal_links: [counter, price]
    deltas:
      - {kind: agent_emotion, agent: dagny, attribute: hope, value: 0.4}
      - {kind: agent_emotion, agent: pike, attribute: fear, value: -0.3}
      - {kind: relationship, agent: dagny, agent_b: tobin, attribute: obligation, value: 0.5}
  - id: resetting
    description: Maren and Osric move the three markers sixty yards north, without a word.
    type: physical
    sim_time: 205
    location_id: road
    source_agent: maren
    target_agents: [osric]
    causal_links: [sentence, letting-her]
    deltas:
      - {kind: pacing, agent: maren, attribute: composure, value: 0.4}
      - {kind: pacing, agent: maren, attribute: dramatic_budget, value: 0.4}
      - {kind: pacing, agent: maren, attribute: stress, value: -0.3}
  - id: why
    description: Osric tells Maren that a warden who lies about the ice is no use to anyone.
    dialogue: You will not do that for me again.
    type: conflict
    sim_time: 210
    location_id: road
    source_agent: osric
    target_agents: [maren]
    causal_links: [resetting, taking-it]
    deltas:
      - {kind: agent_emotion, agent: osric, attribute: anger, value: 0.2}
  - id: prints
    description: Ilse goes out to see the hole, and finds a man's bootprints frozen round the old marker stumps.
    type: observe
    sim_time: 216
    location_id: road
    source_agent: ilse
    causal_links: [sentence]
    deltas:
      - {kind: belief, agent: ilse, attribute: blame, value: believes_false}
      - {kind: agent_emotion, agent: ilse, attribute: anger, value: -0.4}
  - id: stove
    description: Osric goes to Ilse and tells her that the markers were his.
    type: confide
    sim_time: 223
    location_id: bell_house
    source_agent: osric
    target_agents: [ilse]
    causal_links: [why, prints]
    deltas:
      - {kind: agent_emotion, agent: osric, attribute: shame, value: -0.3}
      - {kind: relationship, agent: ilse, agent_b: osric, attribute: trust, value: 0.3}
      - {kind: pacing, agent: osric, attribute: stress, value: -0.4}
      - {kind: pacing, agent: osric, attribute: composure, value: 0.3}
  - id: her-own
    description: Ilse tells Osric who is paying for the harbour wall, and why there was a race at all.
    dialogue: So neither of us will be making any speeches.
    type: confide
    sim_time: 227
    location_id: bell_house
    source_agent: ilse
    target_agents: [osric]
    causal_links: [stove, receipt]
    deltas:
      - {kind: belief, agent: osric, attribute: wall, value: believes_true}
      - {kind: relationship, agent: osric, agent_b: ilse, attribute: trust, value: 0.3}
      - {kind: pacing, agent: ilse, attribute: stress, value: -0.4}
  - id: refusal
    description: Ilse tells Pike that there will be no more races. He agrees, and asks only that his sacks go unopened.
    type: chat
    sim_time: 234
    location_id: weigh_house
    source_agent: ilse
    target_agents: [pike]
    causal_links: [her-own, small-favour]
    deltas:
      - {kind: relationship, agent: ilse, agent_b: pike, attribute: obligation, value: 0.1}
  - id: almost
    description: Maren asks Tobin what he was racing for, and he says a barrel of beer.
    type: lie
    sim_time: 240
    location_id: eel_pot
    source_agent: tobin
    target_agents: [maren]
    causal_links: [collecting, traces]
    deltas:
      - {kind: belief, agent: maren, attribute: roof, value: suspects}
  - id: wages
    description: Ilse pays Maren's stopped wages out of her own purse, and neither says why.
    type: chat
    sim_time: 246
    location_id: landing
    source_agent: ilse
    target_agents: [maren]
    causal_links: [stove, sentence]
    deltas:
      - {kind: relationship, agent: maren, agent_b: ilse, attribute: trust, value: 0.4}
      - {kind: agent_emotion, agent: maren, attribute: anger, value: -0.2}
      - {kind: agent_emotion, agent: maren, attribute: shame, value: -0.3}
      - {kind: agent_emotion, agent: maren, attribute: suspicion, value: -0.3}
  - id: packing
    description: Dagny packs the chest until the lid will hardly shut, and ties it with her scarf.
    type: physical
    sim_time: 251
    location_id: landing
    source_agent: dagny
    causal_links: [bargain]
    deltas:
      - {kind: pacing, agent: dagny, attribute: stress, value: -0.4}
  - id: lift
    description: Tobin offers to drive Dagny home for nothing, and she says that she would rather walk.
    type: chat
    sim_time: 256
    location_id: landing
    source_agent: tobin
    target_agents: [dagny]
    causal_links: [thanks, packing]
    deltas:
      - {kind: agent_emotion, agent: dagny, attribute: shame, value: 0.1}
  - id: ledger
    description: Pike writes off a chest of bark, enters one carter and one reeve, and finds the night in profit.
    type: internal
    sim_time: 261
    location_id: weigh_house
    source_agent: pike
    causal_links: [collecting, refusal]
    deltas:
      - {kind: agent_emotion, agent: pike, attribute: hope, value: 0.3}
  - id: stable
    description: Tobin beds down beside the mare, and tells her the whole truth.
    type: internal
    sim_time: 266
    location_id: eel_pot
    source_agent: tobin
    causal_links: [almost, horse]
    deltas:
      - {kind: agent_emotion, agent: tobin, attribute: fear, value: -0.3}
      - {kind: pacing, agent: tobin, attribute: stress, value: -0.4}
  - id: lesson
    description: Osric asks Maren to walk the line behind him from now on, and to count aloud.
    dialogue: For your education.
    type: confide
    sim_time: 273
    location_id: bell_house
    source_agent: osric
    target_agents: [maren]
    causal_links: [stove, why]
    deltas:
      - {kind: relationship, agent: maren, agent_b: osric, attribute: trust, value: 0.4}
      - {kind: relationship, agent: osric, agent_b: maren, attribute: trust, value: 0.4}
      - {kind: agent_emotion, agent: maren, attribute: hope, value: 0.3}
      - {kind: pacing, agent: maren, attribute: stress, value: -0.3}
  - id: last-light
    description: From the bell loft Maren watches Dagny's lantern go safely past the spring, and tells Osric when it has.
    type: observe
    sim_time: 280
    location_id: bell_house
    source_agent: maren
    target_agents: [osric]
    causal_links: [lesson, packing]
    deltas:
      - {kind: agent_emotion, agent: osric, attribute: fear, value: -0.3}
