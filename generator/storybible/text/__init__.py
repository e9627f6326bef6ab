"""Words, sentences, speech and pronouns: one reading of text, which all the rest shares."""
