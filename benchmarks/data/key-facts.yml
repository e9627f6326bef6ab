# Model-labelled key facts, written before any extraction of these passages was seen. Never tune on them.
# A key fact is found if one true statement of at most 20 words, with its subject, matches every pattern.
# A passage is the first sentences of a LitBank excerpt (CC BY 4.0; David Bamman, Olivia Lewke and Anya
# Mansoor), or is named in one of the corpus's games.
- excerpt: "599"
  sentences: 16
  facts:
    - [pinkerton, academy|school]
    - [academy|school, chiswick]
    - [jemima, sister, pinkerton]
    - [sambo, servant]
    - [sedley|amelia, leav|depart]
    - [pinkerton, johnson, friend]
    - [birch, scarlet fever]
    - [jemima, red nose|nose.* red|good.natured]
- excerpt: "768"
  sentences: 21
  facts:
    - [heathcliff, landlord]
    - [lockwood, tenant]
    - [heathcliff, black, eyes]
    - [heathcliff, thrushcross, own|belong]
    - [heathcliff, wuthering heights]
    - [joseph, \bold\b|elderly]
    - [joseph, servant|domestic]
- excerpt: "829"
  sentences: 17
  facts:
    - [father, estate, nottinghamshire]
    - [&I 'narrator|author|gulliver|\bI\b|\bmy\b', third, five sons]
    - [*I, emanuel|cambridge]
    - [*I, apprentic, bates]
    - [bates, surgeon, london]
    - [*I, leyden, stud]
    - [pannel, swallow, command|captain]
    - [*I, mary burton, married|wife]
    - [mary, daughter, edmund]
    - [bates, died|dying|dead|death]
- excerpt: "2814"
  sentences: 29
  facts:
    - [flynn, died|dead|death|passed away]
    - [flynn, stroke]
    - [flynn, *I, friend]
    - [flynn, taught]
    - [cotter, pipe|smok]
    - [cotter, distillery]
- story: nanowrimo/story
  passage: Day 12 KEB
  facts:
    - [terence, sword]
    - [danita, shield]
    - [javlyn, combat|village]
    - [working, item|weapon|sword, trigger|applied]
    - [ice, backfire|flop|tricky]
    - [danita, against|oppos|object|gave in|gives in|warn|reluctan|skeptic|sceptic]
    - [javlyn, good at|skilled, working]
- story: nanowrimo/story
  passage: mansel-20251102
  facts:
    - [jerrick, big|large|twice|heav]
    - [jerrick, stew]
    - [javlyn, litter, bone|femur|jerkin]
    - [javlyn, jerrick, drag|drug|pull]
    - [javlyn, jerrick, village|escape|out of the cave]
    - [javlyn, jerrick, silen|never sp]
- story: stories/antony-cleopatra
  passage: CluePoint_MarieDeChampagne_ANTONY
  facts:
    - [marie, thirty-eight|38]
    - [marie, henry, married|wife|husband]
    - [marie, married, fifteen|15]
    - [marie, four children|4 children]
    - [marie, not .*employed|unemployed]
    - [marie, brando]
    - [henry|marie.s husband, executive|wine]
    - [marie, alibi|atlantic catch]
    - [marie, tall]
- story: stories/antony-cleopatra
  passage: CluePoint_GoldenLotus_ANTONY
  facts:
    - [mills, sales]
    - [singh, manager]
    - [durant, legal officer]
    - [golden lotus, expensive]
    - [cleopatra, wife|married]
    - [dean|marius|pollio|drusilla|bismarck, bought|purchas|list|buyer]
