# Model-labelled key facts, written before any extraction of these excerpts was seen. Never tune on them.
# Each excerpt starts at the first paragraph after a half or a third of its work.
# A key fact is one that belongs in a bible, and that a later chapter could contradict.
# It is found if one true statement of at most 25 words, with its subject, matches every pattern.
- repository: &novels Priya22/project-dialogism-novel-corpus
  commit: &commit 6fda0a78bda5e9da0854f7befb5dab268abefb7e
  story: data/SenseAndSensibility/novel_text.txt
  from: '"Well, my dear, tis a true saying'
  to: of Miss Grey s guardian."
  facts:
    - [brandon, two thousand|2.000|2000]
    - [love.child]
    - [delaford, wall|fruit|mulberry|dove|canal|pond]
    - [delaford, church|turnpike]
    - [barton, three miles]
    - [elinor, marianne, sister]
    - [husband|mr\. jennings, gout]
    - [willoughby, grey, marr|engag]
    - [combe magna, seat|somerset]
    - [ellison, guardian]
    - [brandon, stationer|pall mall]
- repository: *novels
  commit: *commit
  story: data/TheAwakening/novel_text.txt
  from: It was not more than nine o'clock.
  to: ended with "si tu savais."
  facts:
    - [l.once|husband|pontellier, klein|broker]
    - [monsieur ratignolle, detest|hate|dislike|not like, alone]
    - [edna, grand isle]
    - [edna, different|chang]
    - [robert, song|sung|sang]
- repository: thedeadparrot/fic-projects
  commit: c1c48a5cd0d0f3d7adce63aa59b34b7ce7621a28
  story: edge
  from: '"Is this okay?" you ask. "Yes, thank you'
  to: heard over the ambient noise.
  facts:
    - [kurt, border]
    - [battle of the bands, eight|8]
    - [corporat|clarington, docks]
    - [corporations, under]
    - [schue, project]
    - [\bbar\b|battle, overgrown]
- repository: dylanagreen/NaNoWriMo2021
  commit: 12f603e3291c48e469d96672defe5fa4a5d5f00b
  story: days_txt
  from: She had cleaned up since their last encounter
  to: “Three hours?” “Agreed.”
  facts:
    - [garcia, custody|arrest]
    - [jennifer|flowers, king of clubs]
    - [jennifer|flowers, garcia, boss]
    - [harry, 26|twenty.six]
    - [harry, contract]
    - [wife, not dead|n.t dead|lost|alive]
    - [hearts, trafficking|romance|sex]
    - [sylvester|malone, jack of hearts]
    - [syndicate, eras]
    - [harry, psychic]
    - [memor, lock|walls]
