"""A story's names, with no language model: who is who, and who speaks.

`finding` is the pipeline: `sightings` and `choosing` find the spellings, `kinds` classes them, and `identity` joins
them, on the evidence in `company`. `speakers` attributes dialogue. All three decisions are ranked by `ranking`.
"""
