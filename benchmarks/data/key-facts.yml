# Model-labelled key facts, written before any extraction of these passages was seen.
# A key fact is found if one correct statement holds every keyword; "a|b" means either.
# A passage is named in the corpus's nanowrimo story, or is a range of lines in a LitBank excerpt
# (CC BY 4.0; David Bamman, Olivia Lewke and Anya Mansoor).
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
- excerpt: "113"
  lines: [1, 5]
  facts:
    - [mary, misselthwaite|uncle]
    - [mary, hair]
    - [mary, india]
    - [father, government]
    - [mother, beaut|parties]
- excerpt: "160"
  lines: [9, 20]
  facts:
    - [lebrun, parrot]
    - [pontellier, glasses]
    - [pontellier, forty|40]
    - [pontellier, hair, brown]
    - [pontellier, cottage]
- excerpt: "45"
  lines: [2, 4]
  facts:
    - [rachel|lynde, housewife]
    - [rachel|lynde, sewing|sunday|church]
    - [rachel|lynde, quilt]
    - [rachel|lynde, eye|watch|window]
- excerpt: "5230"
  lines: [1, 10]
  facts:
    - [stranger, february|station]
    - [stranger, wrapped|hat|face]
    - [stranger, inn|coach|quarters]
    - [millie, maid]
    - [hall, fire|meal|parlour]
- excerpt: "219"
  lines: [7, 17]
  facts:
    - [director, captain|host]
    - [lawyer, cushion|rug]
    - [accountant, domino]
    - [marlow, cheeks|complexion|idol]
- excerpt: "711"
  lines: [1, 9]
  facts:
    - [harry, funeral|dead|died]
    - [curtis|good|henry, friend]
    - [henry, eyes|beard|hair]
    - [henry, pipe|shoulders|chest]
