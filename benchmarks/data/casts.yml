# Twine games that the name rules were not tuned on. `people` is model-labelled: those of the names that either
# method took for a character which do name a person or a creature. Label any new one before counting it as junk.
- repository: islemaster/safari-colas
  commit: b9de3e330ff0dfaa68bbd74303539c025d388ad6
  story: src
  people: [Cass, Cassia, Edwin, Flora, Oliver]
- repository: thedeadparrot/fic-projects
  commit: c1c48a5cd0d0f3d7adce63aa59b34b7ce7621a28
  story: drift
  people: [Alice, Hermann, Herms, Liwen Shao, Otachi, Yamarashi]
- repository: jmhnilbog/ECR-twine
  commit: 2353207e06d401ea7dd98b5a80244bf482fa0b1a
  story: src
  people: [Nuttal Dunggatherer]
