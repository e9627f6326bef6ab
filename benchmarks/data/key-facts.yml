# Model-labelled key facts, written before any extraction of these passages was seen.
# A key fact is found if one correct statement holds every keyword; "a|b" means either.
# A passage is named in one of the corpus's stories (nanowrimo by default), or is a range of lines in a
# LitBank excerpt (CC BY 4.0; David Bamman, Olivia Lewke and Anya Mansoor).
- passage: Day 4 KEB
  facts:
    - [cave, large]
    - [lantern, oil]
    - [opening, slim|floor]
    - [water|ground, trickle|slop]
- passage: Day 10 KEB
  facts:
    - [cave, empty|nothing]
    - [javlyn, sword]
    - [mushroom]
    - [path, deeper|crawl]
- passage: Turn back
  facts:
    - [javlyn, back|turned]
    - [lightning|thunder]
- passage: Javlyn continued
  facts:
    - [javlyn, entered]
    - [entry|entrance, narrow]
    - [javlyn, lantern]
    - [chamber]
- passage: left the cavern
  facts:
    - [monster, gone]
    - [rumor, avoid]
- passage: Join them
  facts:
    - [javlyn, lantern]
    - [danita, join|working|motioned]
- story: cybersecurity-if
  passage: SpearPhishingIntroduction
  facts:
    - [hana, message|registry]
    - [email, matriculation|password]
- story: antony-cleopatra
  passage: Ch1_CaseIntro_1_ANTONY
  facts:
    - [cleopatra, wife]
    - [brando, dead|murder]
    - [barge]
- excerpt: "1245"
  lines: [1, 2]
  facts:
    - [sunday, october]
    - [katharine, tea]
- excerpt: "1400"
  lines: [4, 6]
  facts:
    - [never, father|mother|parents]
    - [father, stout|dark|hair]
    - [mother, freckled|georgiana]
- excerpt: "2641"
  lines: [27, 30]
  facts:
    - [ladies|they, peevish|wrangl]
    - [neighbour|one of, intrud]
- excerpt: "174"
  lines: [9, 13]
  facts:
    - [academy, large|vulgar]
    - [friends|he, oxford]
