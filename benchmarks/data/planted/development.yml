# Model-written and model-labelled. The pairing, the questions and the thresholds were tuned on these.
# LitBank (CC BY 4.0) is by David Bamman, Olivia Lewke and Anya Mansoor.
- litbank: "113"
  first: [0, 6]
  second: [25, 28]
  fine: Years later Mary had grown rosy, and everybody said that she was pretty.
  plants:
    - kind: origin
      against: [3]
      wrong: Mary had come into the world in London, within sound of the river.
      right: Mary had come into the world in India, within sound of the river.
    - kind: looks
      against: [2, 3]
      wrong: Mary pushed her black hair out of her eyes.
      right: Mary pushed her yellow hair out of her eyes.
    - kind: kinship
      against: [0]
      wrong: It was to her grandfather at Misselthwaite Manor that Mary was sent.
      right: It was to her uncle at Misselthwaite Manor that Mary was sent.
    - kind: work
      against: [4]
      wrong: Mary's father had spent his whole working life serving a bank.
      right: Mary's father had spent his whole working life serving the Government.
    - kind: history
      against: [3]
      wrong: Mary had known perfect health since the cradle.
      right: Mary had known wretched health since the cradle.
    - kind: looks
      against: [2]
      wrong: The frock hung oddly on Mary's plump figure.
      right: The frock hung oddly on Mary's skinny figure.
- litbank: "45"
  first: [3, 9]
  second: [14, 16]
  fine: Mrs. Rachel had once dreamed that Avonlea was a great city in the mountains.
  plants:
    - kind: number
      against: [3]
      wrong: Mrs. Rachel had finished three quilts in her life.
      right: Mrs. Rachel had finished sixteen quilts in her life.
    - kind: place
      against: [4]
      wrong: Avonlea lay far inland, as everybody knew.
      right: Avonlea lay beside the sea, as everybody knew.
    - kind: kinship
      against: [7]
      wrong: Mrs. Rachel called out to her brother, Thomas Lynde.
      right: Mrs. Rachel called out to her husband, Thomas Lynde.
    - kind: place
      against: [8]
      wrong: William J. Blair kept his store at White Sands.
      right: William J. Blair kept his store at Carmody.
    - kind: time
      against: [5, 6]
      wrong: All that October afternoon Mrs. Rachel sat at her window.
      right: All that June afternoon Mrs. Rachel sat at her window.
    - kind: looks
      against: [7]
      wrong: Thomas Lynde, a huge fellow, came in for tea.
      right: Thomas Lynde, a small fellow, came in for tea.
- litbank: "4276"
  first: [9, 16]
  second: [18, 20]
  fine: “I have no aunt,” Margaret lied, to tease the maid.
  plants:
    - kind: existence
      against: [12]
      wrong: Margaret's sister wrote to her from Helstone every week.
      right: Margaret's father wrote to her from Helstone every week.
    - kind: kinship
      against: [9, 11, 13]
      wrong: Mrs. Shaw was very fond of her granddaughter Margaret.
      right: Mrs. Shaw was very fond of her niece Margaret.
    - kind: death
      against: [9]
      wrong: Margaret's mother had been dead for many years.
      right: Margaret's mother had been married for many years.
    - kind: number
      against: [9]
      wrong: Margaret had spent two years in all under her aunt's roof.
      right: Margaret had spent ten years in all under her aunt's roof.
    - kind: history
      against: [15]
      wrong: Edith had never been engaged to anybody.
      right: Edith had lately been engaged to somebody.
    - kind: number
      against: [13]
      wrong: Some twenty ladies had come to dine with Mrs. Shaw that evening.
      right: Some half-dozen ladies had come to dine with Mrs. Shaw that evening.
- repository: TheConversationalist/price-of-absolution
  commit: f886be5b446e3b6f5c2d7d7c2b17332a28fe03c3
  story: story/The Price Of Absolution.twee
  passages: [Finish weaving the hammock, Go indoors]
  first: [0, 11]
  second: [11, 15]
  fine: You remember when Pyotr was a baby, and could not yet walk.
  plants:
    - kind: age
      against: [3]
      wrong: Pyotr, your eldest child, clings to your sleeve.
      right: Pyotr, your littlest child, clings to your sleeve.
    - kind: kinship
      against: [3]
      wrong: You hope that your daughter Mariya has reached shelter.
      right: You hope that your neighbor Mariya has reached shelter.
    - kind: material
      against: [0]
      wrong: You glance back at the brick shed where you were weaving.
      right: You glance back at the timber shed where you were weaving.
    - kind: name
      against: [4]
      wrong: The neighbors all know you as Mr. Petrenko.
      right: The neighbors all know you as Mr. Tumislav.
    - kind: time
      against: [3]
      wrong: The road lies empty in the midsummer heat.
      right: The road lies empty in the midwinter cold.
    - kind: history
      against: [9]
      wrong: The Volya Front has always been loyal to your government.
      right: The Volya Front has always been hostile to your government.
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
