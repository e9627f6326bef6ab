# Model-written and model-labelled, and sealed before the checks were tuned. Never tune on these.
repository: GITenberg/Daisy-Miller--A-Study_208
commit: f7d96ec4
story: 208-0.txt
chapters: [[40, 1219], [1219, 2557]]   # line ranges
plants:
  - kind: name
    after: "hotels at which they had stopped."
    sentence: "She touched also upon her mother’s health, which at home was in the hands of Dr. Dawson, the only physician that lady had ever consulted."
    against:
      - "hadn’t found any one like Dr. Davis"
      - "couldn’t get on without Dr. Davis"
      - "pathological gossip with Dr. Davis’s patient"
      - "Remember what Dr. Davis told you"
      - "talked a good deal about Dr. Davis"
  - kind: lost
    after: "the room and stood staring at Winterbourne."
    sentence: "He had brought with him the very pole with which he had stabbed the flowerbeds at Vevey, and he now grounded it smartly upon the carpet."
    against: ["the pieces burned in the kitchen stove"]
    setup:
      after: "have chosen, but she had appointed it."
      sentence: "Randolph was sulking upstairs, his alpenstock having been broken that morning under the wheel of the omnibus and the pieces burned in the kitchen stove."
  - kind: count
    after: "the room and stood staring at Winterbourne."
    sentence: "It was just so that he had stood on the morning of their first meeting, before helping himself to five lumps from the young man’s sugar bowl."
    against:
      - "carefully selected three of the coveted fragments"
      - "If you eat three lumps of sugar"
  - kind: kinship
    after: "the room and stood staring at Winterbourne."
    sentence: "He had the air of computing for how little his grandfather, Mr. Ezra B. Miller, could have bought up the whole establishment."
    against: ["My father’s name is Ezra B. Miller"]
  - kind: looks
    after: "he had made at Vevey seated within."
    sentence: "This personage, whom nature had made so short as to be almost a dwarf, surveyed them over the door with his usual severity."
    against: ["A tall, handsome man, with superb whiskers"]
  - kind: home
    after: "Americans found their progress much delayed."
    sentence: "“We never have such a crowd at home in Cleveland, Ohio, and I’ve lived there all my life,” said Daisy, looking about her."
    against:
      - "told him she was from New York State"
      - "a pretty girl from New York State"
      - "To Schenectady, you mean?"
      - "I don’t mean only in Schenectady"
      - "friends in New York than in Schenectady"
      - "it’s less bracing than Schenectady"
      - "you know we reside at Schenectady"
  - kind: date
    after: "Americans found their progress much delayed."
    sentence: "“We had more room on that October morning when I first saw you at Vevey,” her companion observed."
    against:
      - "in the month of June, American travelers"
      - "It was a beautiful summer morning"
      - "guiding through the summer starlight"
      - "give you a vacation in summer"
      - "so devoted to last summer at Vevey"
      - "that remark that you made last summer"
  - kind: kinship
    after: "to serve, as it were, as textbooks."
    sentence: "Never having been a mother, she had had the more leisure for these researches."
    against: ["she had placed her children at school"]
  - kind: home
    after: "to serve, as it were, as textbooks."
    sentence: "Her rooms in the Via del Babuino, the only ones she had ever occupied in Rome, were very soon full."
    against:
      - "she lived in the Via Gregoriana"
      - "The distance from the Via Gregoriana"
  - kind: death
    after: "to serve, as it were, as textbooks."
    sentence: "Near the fire sat Miss Featherstone, the Millers’ English acquaintance of the railway, asking everyone in turn about lodgings."
    against: ["she died of a pleurisy at Lucerne"]
    setup:
      after: "in the best humor with everything."
      sentence: "Poor Miss Featherstone, I may mention, was never to see an American hotel, for she died of a pleurisy at Lucerne that August and was buried there."
  - kind: looks
    after: "temples was more frizzled than ever."
    sentence: "She was, as she had been all her life, a tall, stout, massive woman, and it was in vain that she tried to slip in unnoticed."
    against: ["Her mother was a small, spare, light person"]
  - kind: count
    after: "same odd mixture of audacity and puerility."
    sentence: "“I had just eight dinners given me in New York the winter before we sailed, and I’ve kept all the cards,” she informed them one afternoon."
    against: ["Last winter I had seventeen dinners given me"]
  - kind: lost
    after: "same odd mixture of audacity and puerility."
    sentence: "She usually played, as she talked, with the same immense fan that she had carried that night in the garden at Vevey."
    against: ["slipped overboard and sank forever"]
    setup:
      after: "time to say a great many things."
      sentence: "She paused only when her great fan, which she had laid upon the rail, slipped overboard and sank forever in the deepest part of the lake."
  - kind: kinship
    after: "same odd mixture of audacity and puerility."
    sentence: "“You mustn’t mind my little cousin,” she would say, when Randolph put his head in at the door."
    against:
      - "Here comes my sister!"
      - "My sister ain’t the best!"
      - "but looked straight at her brother"
      - "“I hope not,” said his sister"
      - "Master Randolph’s sister was a coquette"
      - "hold of her small, slippery brother"
      - "he leveled his alpenstock at his sister"
      - "said his sister, indicating Winterbourne"
      - "And your brother hasn’t any teacher?"
      - "those of her mother and brother"
      - "Your brother is not interested in ancient monuments"
      - "the pleasure of knowing your son"
      - "Randolph’s mamma was silent"
      - "to talk against your own brother"
      - "his pretty sister crossed the threshold"
      - "fixed her eyes upon her son"
      - "much like an infant,” said his mother"
      - "“He means the ship,” his mother explained"
      - "“But her brother,” said Winterbourne"
  - kind: looks
    after: "base of one of the great pilasters."
    sentence: "Her hair, of a raven black in which no thread of silver had ever appeared, made her easy to find."
    against:
      - "a great deal of very striking white hair"
      - "she wore white puffs"
  - kind: death
    after: "base of one of the great pilasters."
    sentence: "Her husband, Mr. Costello, who had come in to fetch her, stood behind the stool and held her shawl."
    against: ["Mrs. Costello was a widow with a fortune"]
  - kind: count
    after: "base of one of the great pilasters."
    sentence: "“I have five sons living, and not one of them writes to me,” she remarked to the first comers."
    against: ["two sons married in New York and another"]
  - kind: date
    after: "was regarded by her compatriots as abnormal."
    sentence: "“I have not spoken to her since my party, and that was on Friday, the twenty-sixth of January,” said Mrs. Walker, who had the date before her in her engagement book."
    against: ["twenty-second of the month, which was a Thursday"]
    setup:
      after: "to Rome toward the end of January."
      sentence: "He arrived on the twenty-second of the month, which was a Thursday."
  - kind: age
    after: "and how far they were personal."
    sentence: "He was now in his fortieth year, and it seemed to him that at such a time of life a man ought to know."
    against: ["He was some seven-and-twenty years of age"]
  - kind: age
    after: "and how far they were personal."
    sentence: "It came, no doubt, of his having been carried across the Atlantic as a baby of eighteen months, and kept on this side of it ever since."
    against:
      - "brought to Europe at about this age"
      - "an urchin of nine or ten"
  - kind: age
    after: "and how far they were personal."
    sentence: "The foreign lady to whom he was thought to be so attached at Geneva, though she was six years his junior, had never been half so hard to read."
    against: ["a person older than himself"]
  - kind: home
    after: "wore an aspect of even unwonted brilliancy."
    sentence: "A Neapolitan born and bred, he had never set eyes on Rome till he was a grown man, and he still took a stranger’s pleasure in its ruins."
    against:
      - "the brilliant little Roman was in the drawing"
      - "that you, a native Roman, should countenance"
      - "said the handsome native"
      - "The subtle Roman again dropped his eyes"
  - kind: count
    after: "wore an aspect of even unwonted brilliancy."
    sentence: "He was humming one of the two airs which had made up the whole of his performance at Mrs. Walker’s party."
    against: ["sang very prettily half a dozen songs"]
  - kind: lost
    after: "and, on arriving, dismissed his hired vehicle."
    sentence: "After dinner, on the terrace, he handed round his cigarettes in the old silver case that had been his father’s."
    against: ["his father’s silver cigarette case"]
    setup:
      after: "made but a slight impression upon her."
      sentence: "She was more struck when, as he leaned over the deepest of the pits, his father’s silver cigarette case dropped from his pocket into the darkness, from which it was never recovered."
  - kind: looks
    after: "had never seemed to him more impressive."
    sentence: "He stroked his smooth upper lip, on which he had never in his life suffered a hair to grow, and looked slowly about him."
    against:
      - "smiling and curling his mustache"
      - "continued to curl his mustache meditatively"
  - kind: name
    after: "the cypresses and the thick spring flowers."
    sentence: "The cross that marked it bore the name by which she had been christened, and which she had always had on her cards--Harriet P. Miller."
    against:
      - "Her real name is Annie P. Miller"
      - "“Well, Annie Miller!” exclaimed her mother"
  - kind: age
    after: "the cypresses and the thick spring flowers."
    sentence: "Her mother, who had been but twenty when the girl was born, was now, at seven-and-forty, to go home without her."
    against: ["She was herself just nineteen"]
    setup:
      after: "of her family and upon other topics."
      sentence: "She was herself just nineteen."
  - kind: name
    after: "nearer still before Winterbourne turned away."
    sentence: "The Italian, who was a marchese by birth, as Winterbourne had known from the first, had left his coroneted carriage at the gate."
    against:
      - "He has nothing but his handsome face"
      - "Giovanelli knows that he hasn’t a title"
      - "If he were only a count"
  - kind: home
    after: "Mrs. Costello was fond of Vevey."
    sentence: "She was lodged, as she had been the year before, at the Hotel du Lac, having never passed a night under any other roof in the place."
    against:
      - "who was staying at the hotel"
      - "sat in the garden of the “Trois Couronnes,”"
  - kind: name
    after: "Mrs. Costello was fond of Vevey."
    sentence: "“You are looking thin, my dear Augustus,” she said to her nephew on the evening of his arrival."
    against:
      - "I can’t, my dear Frederick"
      - "“Then, my dear Frederick,” said Mrs. Costello"
  - kind: kinship
    after: "Mrs. Costello was fond of Vevey."
    sentence: "“When I see these young people, I am thankful that I have never been a grandmother,” she added, with a glance at the garden."
    against: ["I should like to see my granddaughters"]
  - kind: death
    after: "of Daisy Miller and her mystifying manners."
    sentence: "He had even talked her over, in May, with his old tutor, who listened kindly, filled his glass, and advised him to travel."
    against: ["had now been five years in his grave"]
    setup:
      after: "made but a slight impression upon her."
      sentence: "Winterbourne had himself learned the old stories from the only tutor he ever had, a good Genevese pastor who had now been five years in his grave."
