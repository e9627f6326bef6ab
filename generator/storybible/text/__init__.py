"""Text processing that knows nothing of stories: tokenising, sentences, speech, stems, dates and word lists.

Start at `words`. Every package uses these, so that all agree on what a word or a sentence is.
"""
