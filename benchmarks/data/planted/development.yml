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
