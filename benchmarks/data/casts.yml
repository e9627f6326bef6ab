# Twine games that the name rules were not tuned on. `people` is model-labelled: those of the names that either
# method took for a character which do name a person or a creature. Label any new one before counting it as junk.
- repository: islemaster/safari-colas
  commit: b9de3e330ff0dfaa68bbd74303539c025d388ad6
  story: src
  people: [Cass, Cassia, Edwin, Flora, Oliver]
- repository: thedeadparrot/fic-projects
  commit: c1c48a5cd0d0f3d7adce63aa59b34b7ce7621a28
  story: drift
  people: [Alice, Hermann, Herms, Jackson Pollock, Liwen Shao, Otachi, Yamarashi]
- repository: jmhnilbog/ECR-twine
  commit: 2353207e06d401ea7dd98b5a80244bf482fa0b1a
  story: src
  people: [Nuttal Dunggatherer]
- repository: Zil98o/twine
  commit: 851139ad960844954dde953e608b0b508cb74705
  story: src
  people: [Ariel Montclair, Breezeclaw, Father, Jean De Vorlais, Lady Rohanne, Lady Rohanne Fiocarda, Lord Jean, Luna,
    Master Luwin, Nicolás, Old Nan, Ser Klaus, Sister Mora, Tomas, Venus]
- repository: danielbarnes175/SonsOfOrdson
  commit: 2be9bb9c1beadafa170edcefa8e7d68431b31019
  story: src
  people: [Guildmaster, Headmaster, Trina Ventiro]
- repository: CraigMoore3/trouts-mouth-landing
  commit: ba6e0f7d67d85fa6029b2519c0a60f661490dca2
  story: src
  people: [Aleksander Rostov, Helen Hindpere, Langely Hammond, Langley, Oswald Sax Jr, Robert Kurvitz]
