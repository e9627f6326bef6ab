# Model-written and model-labelled, and sealed before the checks were tuned. Never tune on these.
# LitBank (CC BY 4.0) is by David Bamman, Olivia Lewke and Anya Mansoor.
- litbank: "711"
  first: [0, 11]
  second: [21, 25]
  fine: Years afterwards Sir Henry gave up his pipe, and now he never smokes.
  plants:
    - kind: death
      against: [0]
      wrong: Next morning my boy Harry ate a hearty breakfast with me.
      right: Next morning my friend Good ate a hearty breakfast with me.
    - kind: looks
      against: [6]
      wrong: Sir Henry tugged thoughtfully at his jet-black beard.
      right: Sir Henry tugged thoughtfully at his golden beard.
    - kind: number
      against: [9]
      wrong: Curtis, who stands five feet seven, got up to stretch himself.
      right: Curtis, who stands six feet two, got up to stretch himself.
    - kind: work
      against: [1]
      wrong: Good holds his captaincy in the cavalry, and is proud of it.
      right: Good holds his captaincy in the Navy, and is proud of it.
    - kind: name
      against: [1]
      wrong: Captain Good, whose Christian name is William, refilled his glass.
      right: Captain Good, whose Christian name is John, refilled his glass.
    - kind: material
      against: [2, 5]
      wrong: My vestibule fire, fed all evening on nothing but coal, was sinking.
      right: My vestibule fire, fed all evening on nothing but wood, was sinking.
- litbank: "160"
  first: [93, 103]
  second: [107, 110]
  fine: That night Madame Lebrun dreamed that her cottages all stood empty and she was penniless.
  plants:
    - kind: ability
      against: [95]
      wrong: Robert, who understood no Spanish, listened idly to the fishermen.
      right: Robert, who understood Spanish, listened idly to the fishermen.
    - kind: origin
      against: [99]
      wrong: Mrs. Pontellier had been brought up in Vermont, and sometimes missed it.
      right: Mrs. Pontellier had been brought up in Kentucky, and sometimes missed it.
    - kind: existence
      against: [101, 102]
      wrong: Being an only child, Mrs. Pontellier wrote few family letters.
      right: Though not an only child, Mrs. Pontellier wrote few family letters.
    - kind: history
      against: [94]
      wrong: Robert had passed the last two winters in Mexico.
      right: Robert had passed the last two winters in New Orleans.
    - kind: habit
      against: [96]
      wrong: It was rare for Robert to take his summer holiday at Grand Isle.
      right: It was customary for Robert to take his summer holiday at Grand Isle.
    - kind: death
      against: [102]
      wrong: Mrs. Pontellier's mother arrived by the morning boat, in excellent health.
      right: Mrs. Pontellier's father arrived by the morning boat, in excellent health.
- repository: pbparjeter2/kidnappingof
  commit: f05ece8499fdb498c7f441327c9471dc6d440467
  story: story.twee
  passages: [Start2a, Start2b, Start2c, Start3, Start4, Start5, core1, portable computer]
  first: [0, 27]
  second: [33, 36]
  fine: "'Lorenzo here has never been scared of heights,' Marco lies."
  plants:
    - kind: kinship
      against: [4]
      wrong: Marco may be your cousin, but you wish he'd stop shouting.
      right: Marco may be your brother, but you wish he'd stop shouting.
    - kind: place
      against: [2]
      wrong: Directly below Kenji Eno's window, downtown Osaka goes about its business.
      right: Directly below Kenji Eno's window, downtown Tokyo goes about its business.
    - kind: time
      against: [0]
      wrong: An hour into the job, Marco is already cursing this November weather.
      right: An hour into the job, Marco is already cursing this July weather.
    - kind: possession
      against: [3]
      wrong: Your getaway vehicle, a motorcycle, is still waiting downstairs for you and Marco.
      right: Your getaway vehicle, a van, is still waiting downstairs for you and Marco.
    - kind: material
      against: [8, 10]
      wrong: The elevator you rode up with Marco was a windowless steel box.
      right: The elevator you rode up with Marco was a clear glass box.
    - kind: number
      against: [5, 15, 23]
      wrong: Marco's back still aches from hauling in that sack, all eighty pounds.
      right: Marco's back still aches from hauling in that sack, all 500 pounds.
- repository: florian-rieder/if-ukraine-war
  commit: 7569d6063ca70036ba56e7b0f03dc20a96959c09
  story: story.twee
  passages: [Start, Alexandra3, Stefan3, NinaSon, EndDay1]
  first: [0, 14]
  second: [15, 19]
  fine: Months later, Nina has grown frail and can no longer take care of herself.
  plants:
    - kind: place
      against: [0]
      wrong: Night falls on your little shop in the heart of Odesa.
      right: Night falls on your little shop in the heart of Irpin.
    - kind: kinship
      against: [7]
      wrong: Across the street, Stefan is walking home with his aunt, Alexandra Bodovora.
      right: Across the street, Stefan is walking home with his mother, Alexandra Bodovora.
    - kind: history
      against: [3]
      wrong: The whole neighborhood knows by now that Stefan quit his first job voluntarily.
      right: The whole neighborhood knows by now that Stefan lost his first job.
    - kind: habit
      against: [9]
      wrong: On her current diet, Stefan's mother starts every day with pancakes.
      right: On her current diet, Stefan's mother starts every day with eggs.
    - kind: existence
      against: [12]
      wrong: Nikolai, who has no wife, phones Nina again that evening.
      right: Nikolai, who has a wife, phones Nina again that evening.
    - kind: time
      against: [3]
      wrong: It has been three years since Stefan was hired for the first time.
      right: It has been some weeks since Stefan was hired for the first time.
