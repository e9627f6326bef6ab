# Model-labelled tension from 0 to 10, written before any rating by the measured model was seen.
# The question was chosen on `development`; only `held_out` is reported.
development:
  nanowrimo:
    Day 1 KEB: 3
    Defense magic: 2
    Metal object: 3
    Do not investigate: 1
    Day 7 KEB: 2.5
    Mushroom cave: 1.5
    Silence: 3
    mansel-20251101: 9
    leave Jerrick behind: 5
    No one: 4
    one creature: 7.5
    What cave?: 2.5
    Day 9 KEB: 2
    Day 5 KEB: 8.5
    Day 2 KEB: 5.5
    Successfully escape: 6.5
held_out:
  example:
    The Bell House: 3
    The Ice Book: 4
    What Osric Sees: 5.5
    The Landing: 5
    Sounding the Narrows: 6.5
    The Eel Pot: 4.5
    The Weigh House: 7
    The Reeve's Table: 6
    The Noon Convoy: 5.5
    Unloading: 5
    The Closed Road: 6.5
    The Short Road: 7
    The Narrows Give: 10
    One Throw: 8.5
    Following the Lantern: 8.5
    Widow's Reach: 8
    The Bell: 5
    The Watch: 8
    Bread in Skerrow: 1
    What the Lake Keeps: 2.5
    Open Water: 2
  nanowrimo:
    Join them: 3
    Day 4 KEB: 2.5
    Flee: 4.5
    Turn back: 2
    Day 10 KEB: 5
    left the cavern: 0.5
    Continue on: 1.5
    Javlyn continued: 6
    Check the creature: 2.5
    proactive attack: 10
    Day 11 KEB: 3
    Collect snacks: 3
    wait for travelers to approach: 2.5
    Someone joins Javlyn: 2.5
    Day 8 KEB: 2
    Day 19 KEB: 3
    A rumor: 2.5
    Find the lantern: 5
    Day 12 KEB: 4
    Day 13 KEB: 2.5
    Day 25 KEB: 5
    mansel-20251102: 8.5
