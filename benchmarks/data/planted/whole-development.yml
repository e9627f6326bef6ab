# Model-written and model-labelled. The questions and the thresholds were tuned on these.
repository: Priya22/project-dialogism-novel-corpus
commit: 6fda0a78
story: data/AnneOfGreenGables/novel_text.txt
chapters: [[5, 282], [282, 776], [776, 1049], [1049, 1297], [1297, 1498], [1498, 1704]]   # line ranges
plants:
  - kind: looks
    after: "shy face was a glow of delight."
    sentence: "He stood tugging at his coal-black beard as if he hardly knew what to do with so much good fortune."
    against: ["a full, soft brown beard"]
  - kind: looks
    after: "we'll talk the matter over,\" she said."
    sentence: "She got down from the buggy by cautious stages, as so short and stout a woman must."
    against: ["Marilla was a tall, thin woman"]
  - kind: looks
    after: "in a world that had not wanted her."
    sentence: "She turned her dark brown eyes to the fields and kept them there until they had done smarting."
    against:
      - "looked green in some lights and moods"
      - "the green eyes and my skinniness"
  - kind: looks
    after: "Miss Cuthbert,\" corroborated Flora Jane earnestly."
    sentence: "Little Lily Jones peeped around the door-post at the visitors, shook her flaxen curls over her face, and vanished."
    against: ["she is very beautiful and had nut-brown hair"]
  - kind: looks
    after: "when Marilla returned from her cellar pilgrimage."
    sentence: "It was a round, blunt, retiring little chin, and her two palms all but hid it."
    against: ["the chin was very pointed and pronounced"]

  - kind: age
    after: "than if he had talked it out."
    sentence: "He had been just the same as a lad of fifteen, and the thirty years that had gone by since had done nothing to cure him."
    against:
      - "he's sixty--and he isn't so spry"
      - "very much as he looked at sixty"
  - kind: age
    after: "as lovely as anything she had ever dreamed."
    sentence: "In all her thirteen years she had never wakened to such a morning."
    against:
      - "A child of about eleven, garbed"
      - "I was eleven last March"
      - "and I'm eleven years old"
  - kind: age
    after: "of the Lake of Shining Waters was visible."
    sentence: "Diana Barry had been born under that roof sixteen years before, and Anne wondered which of the windows was hers."
    against: ["He's got one about eleven"]
  - kind: age
    after: "A blight seemed to have descended on her."
    sentence: "\"The journey has tired you, I expect, though my Lily is as fresh as a daisy after it, and she's only eight,\" said Mrs. Spencer comfortably."
    against: ["Lily is only five years old"]
  - kind: age
    after: "Then she dived down into invisibility again."
    sentence: "She had been a toddler of two when the fever carried off her mother, and nobody had tucked her in since."
    against: ["when I was just three months old"]

  - kind: kinship
    after: "unless it is a woman who won't."
    sentence: "Being his first cousin, and having kept his house so long, Marilla ought to have been used to it, but she never was."
    against: ["Said you and your sister were adopting her"]
  - kind: kinship
    after: "whisked away, after pulling up the blinds."
    sentence: "Flora Jane had already seen to the buns, and could be heard in the kitchen telling her aunt so."
    against: ["appealing to her daughter who had come out"]
  - kind: kinship
    after: "and into the long lane of Green Gables."
    sentence: "Mrs. Rachel called to her brother Thomas to come and look, but that meek little man, worn out with his turnip sowing, was already asleep."
    against: ["Thomas Lynde--a meek little man whom Avonlea people"]
  - kind: kinship
    after: "the result of the interview with Mrs. Spencer."
    sentence: "\"It all comes of Robert's trusting the message to that flighty wife of his, Nancy,\" she concluded."
    against: ["Robert sent word down by his daughter Nancy"]
  - kind: kinship
    after: "their grass was all sprinkled with dandelions."
    sentence: "Matthew's grandfather had set out the oldest of those trees in the year he founded the homestead."
    against: ["Matthew Cuthbert's father, as shy and silent"]

  - kind: name
    after: "and welcome mingled on her benevolent face."
    sentence: "Nobody had ever known Mrs. Archibald Spencer to wait for a caller to knock, and she did not begin now."
    against:
      - "Mrs. Alexander Spencer was up here one day"
      - "a telegram from Mrs. Alexander Spencer"
      - "I wonder at Mrs. Alexander Spencer"
      - "Mrs. Alexander Spencer was to bring him"
  - kind: name
    after: "walked off to the dairy with the pails."
    sentence: "\"Well now, it's a good thing I spoke to little Johnny Buote this morning about the summer's work,\" said Matthew to the nearest cow."
    against: ["Little Jerry Buote from the Creek"]
  - kind: name
    after: "her eyes over Anne from head to foot."
    sentence: "Even Miss Hammond, when she came down the river to fetch her, had not looked the child over in quite that fashion."
    against:
      - "Then Mrs. Hammond from up the river"
      - "and Mrs. Hammond had eight children"
      - "I told Mrs. Hammond so firmly"
      - "I lived up river with Mrs. Hammond"
      - "those women--Mrs. Thomas and Mrs. Hammond--good to you"
  - kind: name
    after: "brought back Anne back with her."
    sentence: "\"Oh, there's my cherry-tree--I'm so glad I named her the White Lady this morning,\" murmured Anne, gazing up at the house."
    against: ["I called it Snow Queen because"]
  - kind: name
    after: "behave as a good girl should.\""
    sentence: "\"I do want to be a credit to my mother, for I'm sure Beatrice Shirley never called anybody a gimlet,\" said Anne contritely."
    against:
      - "My mother's name was Bertha Shirley"
      - "Aren't Walter and Bertha lovely names"

  - kind: home
    after: "goodness only knows what will come of it.\""
    sentence: "It was some comfort to her that Rachel Lynde lived miles away in Newbridge and could not possibly hear of it before morning."
    against:
      - "lived just where the Avonlea main road dipped"
      - "the main road that crossed the hollow"
      - "run the unseen gauntlet of Mrs. Rachel's"
      - "she had not far to go"
      - "They drove over Lynde's Hollow"
  - kind: home
    after: "Matthew Cuthbert was so ludicrously afraid."
    sentence: "She had first seen the light in a back street of Halifax, and the world had taken very little notice of her since."
    against:
      - "I was born in Bolingbroke, Nova Scotia"
      - "I was born in that house"
  - kind: home
    after: "was a sparkling blue glimpse of sea."
    sentence: "There had been nothing like that to be seen from the asylum in Truro, where she had wakened only yesterday."
    against:
      - "the asylum over in Hopeton in the spring"
      - "had to go to the asylum at Hopeton"
  - kind: home
    after: "goodness only knows what will come of it.\""
    sentence: "Anne, meanwhile, had crept up to the spare room, where she had slept the night before, to await her fate."
    against:
      - "there remained only the east gable room"
      - "the little gable chamber in which she"
      - "And up-stairs, in the east gable"
  - kind: home
    after: "And I'm not going to keep her.\""
    sentence: "\"And the next time I'm in Bright River, where Richard Spencer's folks live, I'll tell them what I think of them,\" she added."
    against: ["by Richard Spencer's folks at Carmody"]

  - kind: count
    after: "old-fashioned one, with four dark, low-turned posts."
    sentence: "Over it was spread one of Mrs. Rachel's cotton warp quilts, of which that lady had knitted just nine in her life."
    against: ["she had knitted sixteen of them"]
  - kind: count
    after: "I can take her right home now.\""
    sentence: "\"I know about babies, for there were ten Hammond children and every one was fractious,\" said Anne in a very small voice."
    against: ["and Mrs. Hammond had eight children"]
  - kind: count
    after: "Be as smart as you can.\""
    sentence: "\"I will, and I'll fold up all four of the nightgowns the matron made me, too,\" promised Anne."
    against: ["Yes, I have two."]
  - kind: count
    after: "child seemed a nice, teachable little thing."
    sentence: "The twelve miles between Bright River station and his own door had been enough to settle Matthew's mind, at any rate."
    against:
      - "over the eight miles to Bright River"
      - "Mrs. Spencer said it was eight miles"
  - kind: count
    after: "friendless child cried herself to sleep."
    sentence: "Not once in the nine months she had spent at the asylum had she cried so bitterly."
    against:
      - "I've only been in it four months"
      - "I was there four months until"

  - kind: date
    after: "you really come to have them, is it?\""
    sentence: "\"I suppose I was meant for sorrows, having my birthday in November, the dreariest month of them all,\" she went on."
    against: ["I was eleven last March"]
  - kind: date
    after: "that evening Matthew met them in the lane."
    sentence: "It was Friday, the fourth of June, and he remembered the date to the end of his days."
    against: ["It was Tuesday, the third of June"]
    setup:
      after: "sitting there one afternoon in early June."
      sentence: "It was Tuesday, the third of June, to be as exact as Mrs. Rachel herself always was."
  - kind: date
    after: "Who would want such a child about the place?"
    sentence: "Green Gables had been roofed and finished on the ninth of May, 1861, and from that day to this nobody had ever sat dreaming over breakfast in it."
    against: ["on the twelfth of October, 1861"]
    setup:
      after: "other Avonlea houses were so sociably situated."
      sentence: "The last shingle had been nailed on its roof on the twelfth of October, 1861."
  - kind: date
    after: "we wanted a boy ten or eleven years old.\""
    sentence: "The two women had not met since the Aid Society's spring tea in Mrs. Rachel's parlor, on the twenty-sixth of April."
    against: ["in her parlor on the seventeenth of May"]
    setup:
      after: "Church Aid Society and Foreign Missions Auxiliary."
      sentence: "The Aid Society had held its spring tea that year in her parlor on the seventeenth of May, and people were talking of the cakes yet."

  - kind: lost
    after: "prowling along it and guessed his motive."
    sentence: "He had his father's silver watch in his hand, and had evidently been consulting it every five minutes."
    against: ["the pond kept it for good"]
    setup:
      after: "looks as if it was smiling at me.\""
      sentence: "Matthew did not smile, for in pulling out his father's silver watch on the bridge he had let it slip over the rail into the deepest of the water, and the pond kept it for good."
  - kind: lost
    after: "the meal was a very silent one."
    sentence: "Marilla filled the old blue jug that had been her mother's and passed the cream without a word."
    against: ["knocked her mother's blue cream jug off"]
    setup:
      after: "under the influence of Mrs. Rachel's pessimism."
      sentence: "In her disquiet she knocked her mother's blue cream jug off the dresser, and it flew into so many pieces that there was nothing for it but to sweep them into the stove."
  - kind: lost
    after: "in her throat and her eyes smarted painfully."
    sentence: "She drew out her handkerchief, the one with the crooked A in its corner, and twisted it into a rope."
    against: ["whisked away her only handkerchief"]
    setup:
      after: "because they had reached the buggy."
      sentence: "As she climbed in a gust whisked away her only handkerchief, which had a crooked A worked in one corner, and carried it over the hotel roof, never to be seen again."

  - kind: death
    after: "said Anne, returning meekly to her ottoman."
    sentence: "\"Mr. Thomas came all the way from Marysville to see me at the asylum last week, and he said I'd grown ever so much quieter,\" she added hopefully."
    against: ["Mr. Thomas was killed falling under a train"]
  - kind: death
    after: "the trap from which it had escaped."
    sentence: "Far away up the river Mr. Hammond was feeding logs to his saw that very afternoon, without a thought for the little drudge who had once carried his babies about."
    against: ["and then Mr. Hammond died"]
  - kind: death
    after: "turning the sorrel mare down the shore road."
    sentence: "Old Ezra Sloane straightened up from his anvil to nod to them as they passed the forge at the corner."
    against: ["Ezra Sloane, the blacksmith, had been buried"]
    setup:
      after: "to Robert Bell's and tell the news."
      sentence: "There had been nothing worth telling in Avonlea since old Ezra Sloane, the blacksmith, had been buried in February."
