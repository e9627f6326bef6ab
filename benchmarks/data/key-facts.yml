# Model-labelled key facts, written before any extraction of these passages was seen.
# A key fact is found if one correct statement holds every keyword; "a|b" means either.
# A passage is named in one of the corpus's stories (nanowrimo by default), or is a range of lines in a
# LitBank excerpt (CC BY 4.0; David Bamman, Olivia Lewke and Anya Mansoor).
- passage: wait for travelers to approach
  facts:
    - [traveler|danita, older|fifties]
    - [traveler|danita, armor|cloak|geared]
    - [javlyn, vest]
    - [danita, kian, terence]
    - [traveler|danita|group, rumor|cave]
- passage: Someone joins Javlyn
  facts:
    - [jerrick, blacksmith]
    - [jerrick, offer|join|come|accompan]
    - [javlyn, traveler]
    - [traveler, bandage|injur|fight|weary]
- passage: Find the lantern
  facts:
    - [creature, torso|arms|heavy|proportion]
    - [creature, twice]
    - [javlyn, sword]
    - [bone, human]
- passage: Day 8 KEB
  facts:
    - [light, hard|difficult]
    - [marcie]
    - [javlyn, good, working]
    - [working|light, crowd|festival|village|town]
- passage: A rumor
  facts:
    - [monster, cave]
    - [rain, three]
    - [javlyn, vest|jacket]
- passage: Day 19 KEB
  facts:
    - [rain, three]
    - [working, bank|river]
    - [javlyn, exhausted|collapsed]
    - [traveler, monster]
- story: antony-cleopatra
  passage: Start
  facts:
    - [year, "2021"]
    - [president, ceasar]
    - [antony, vice president]
    - [cleopatra, queen]
- story: cybersecurity-if
  passage: AccomodationScamsIntroduction
  facts:
    - [hana, housing|accommodation]
    - [hana, aware|cautious]
    - [advertisement|flat, north street]
    - [hana, noah]
- story: cybersecurity-if
  passage: PasswordsA5Introduction
  facts:
    - [alex, student]
    - [alex, fame|popular]
    - [account, hacked|logged]
    - [alex, reputation|credibility]
- excerpt: "4276"
  lines: [27, 30]
  facts:
    - [shaw, engagement]
    - [edith, love]
    - [edith, belgravia]
- excerpt: "1245"
  lines: [59, 62]
  facts:
    - [hilbery, review|article]
    - [denham, article]
    - [katharine|denham, thirty|same age]
- excerpt: "940"
  lines: [35, 37]
  facts:
    - [washington, saved]
    - [washington|reputation, command]
    - [name, european]
