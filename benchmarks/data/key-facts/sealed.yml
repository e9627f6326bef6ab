# Model-labelled key facts, written before any extraction of these excerpts was seen. Never tune on them.
# Each excerpt starts at the first paragraph after half or two thirds of its work.
# A key fact is found if one true statement of at most 25 words, with its subject, matches every pattern.
- repository: &novels Priya22/project-dialogism-novel-corpus
  commit: &commit 6fda0a78bda5e9da0854f7befb5dab268abefb7e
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
