# Model-labelled key facts, on which the questions were tuned.
# A key fact is found if one true statement of at most 25 words, with its subject, matches every pattern.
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
- repository: &novels Priya22/project-dialogism-novel-corpus
  commit: &commit 6fda0a78bda5e9da0854f7befb5dab268abefb7e
  story: data/Persuasion/novel_text.txt
  from: But Mr Elliot was not done
  to: accordingly had been ruined.
  facts:
    - [elliot, expens|ruin]
    - [mr.* smith, warm|easy|careless|amiable]
    - [elliot, affluen|rich|wealth, marri]
    - [smith, ruined]
- repository: *novels
  commit: *commit
  story: data/TheGambler/novel_text.txt
  from: Is it likely that the Marquis
  to: remarked Polina imperturbably.
  facts:
    - [polina, inherit]
    - [astley|englishman, love, polina]
    - [astley|englishman, shy]
    - [astley|englishman, richer|wealthier]
    - [frenchman, marquis]
- repository: *novels
  commit: *commit
  story: data/TheSportOfTheGods/novel_text.txt
  from: Joe, however, saw no fault
  to: come often to the club.
  facts:
    - [hattie, stage]
    - [joe, south]
    - [joe, promis, hattie|club]
- repository: *novels
  commit: *commit
  story: data/ARoomWithAView/novel_text.txt
  from: '"Haven''t I? The wood, then,"'
  to: Why do you call it that?"
  facts:
    - [lucy, known|knows|familiar, wood]
    - [wood, summer street, windy corner]
    - [lucy, italy]
    - [sacred lake]
    - [lucy, cecil, room]
- repository: *novels
  commit: *commit
  story: data/TheSignOfTheFour/novel_text.txt
  from: '"A wooden-legged man?" said Holmes'
  to: and cross the river."
  facts:
    - [wooden, brown|monkey]
    - [voice, thick|foggy]
    - [jim, eldest|son]
    - [aurora, launch|boat]
    - [black, red streaks]
    - [funnel, white band]
    - [smith|old man|husband, left|went|away|gone]
- repository: *novels
  commit: *commit
  story: data/TheAwakening/novel_text.txt
  from: It was during such a mood that Edna
  to: as the corner grocer.
  facts:
    - [reisz, pian]
    - [reisz, bienville]
    - [reisz, left|moved|no longer]
    - [edna, lost|mislaid, card]
    - [reisz, disagreeable|unpopular]
    - [ratignolle, distant]
- repository: *novels
  commit: *commit
  story: data/TheSunAlsoRises/novel_text.txt
  from: '"Barnes. Really, Barnes'
  to: the room on the plaza?"
  facts:
    - [harris, london]
    - [harris, gave|give|hand, flies|envelope]
    - [harris, tie, flies]
    - [hotel montoya, pamplona]
    - [cohn|campbell|ashley, arriv|got in|here|hotel|pamplona]
- repository: *novels
  commit: *commit
  story: data/ARoomWithAView/novel_text.txt
  from: It is obvious enough for the reader
  to: Grant that, at any rate."
  facts:
    - [lucy, love|nervous, emerson|george|cecil]
    - [beebe, clergyman]
    - [bartlett, station]
    - [bartlett, cab]
    - [honeychurch, dorking|meet]
- repository: *novels
  commit: *commit
  story: data/TheSignOfTheFour/novel_text.txt
  from: '"That seems simple enough."'
  to: lie snug for another week."
  facts:
    - [aurora|launch, jacobson]
    - [aurora|launch, wooden]
    - [smith, own]
    - [smith|launch|aurora, eight]
    - [boy, sentry|watch|station|handkerchief]
    - [small, shrewd]
- repository: *novels
  commit: *commit
  story: data/TheAwakening/novel_text.txt
  from: '"No. Good night. Why don''t you go'
  to: '"What would he think?"'
  facts:
    - [arobin, kiss|lips, hand]
    - [edna|pontellier, arobin, leave|\bgo\b]
    - [arobin, genuine|deceiv]
- repository: *novels
  commit: *commit
  story: data/TheSunAlsoRises/novel_text.txt
  from: Romero never made any contortions
  to: out the red gate.
  facts:
    - [romero, bull.*fight]
    - [romero, pur|contortion|straight]
    - [joselito, death|dead|died]
    - [brett, love]
- repository: *novels
  commit: *commit
  story: data/NightAndDay/novel_text.txt
  from: She considered her case as she walked
  to: give way before her.
  facts:
    - [books, ralph]
    - [care, clothes|money]
- repository: thedeadparrot/fic-projects
  commit: c1c48a5cd0d0f3d7adce63aa59b34b7ce7621a28
  story: drift
  from: Clean your glasses.
  to: in the middle of the table.
  facts:
    - [glasses]
    - [shanghai]
    - [hermann, oxford]
    - [\bMIT\b]
    - [writ|wrot|letters|correspond, hermann|each other]
    - [love, hermann]
- repository: islemaster/safari-colas
  commit: b9de3e330ff0dfaa68bbd74303539c025d388ad6
  story: src
  from: She explains. "Vampires can live
  to: the match keeps going out.
  facts:
    - [vampire, long]
    - [vampire, crime]
    - [cass, hunt]
    - [book, rucksack]
    - [cass, employ]
- repository: PeterWone/children-of-dog
  commit: a602b2b2ba685ee807f0ec64719170f3c9f265b6
  story: 1-children-of-dog/body
  from: Bruce's sensors registered what could
  to: tried to remember this."
  facts:
    - [bruce, robot|\bAI\b]
    - [lulu, girl]
    - [foxtooth, 16|sixteen]
    - [thirty kilowatts|30 kilowatts]
    - [lulu, foxtooth|bandolier]
    - [spankr]
- repository: kacassell-PT/The-Seventh-Kingdom
  commit: 775fe46cb66cf7e818a32668f3edb0dcef57a2e2
  story: chapters
  from: Thinking about her made him cry harder.
  to: Noah froze.
  facts:
    - [noah, twelve|12]
    - [oracle, information, james carter]
    - [noah, grandfather|grandpa, love|james]
    - [oracle, fourteen trillion]
