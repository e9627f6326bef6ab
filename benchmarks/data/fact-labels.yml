# Model-labelled verdicts on the facts that SmolLM2-1.7B gave, by the hash that the benchmark prints.
# Correct: it is a statement, its quote is the passage's and supports it, and it is not filed under someone else.
correct: [
  "7b1ba32ff2",
  "67d3e38c3e", "a77719892b", "93cb1a719e", "b00dff01dc", "06ea2ed265", "3d9c119e79", "81273a4c03",
  "56f7c8d729", "8fb9c9f9aa", "4ee2802177", "7dd6ccf959", "9ef2926771", "f111079822", "1bd9265135",
  "6e65d6ec6b", "898476545d", "a4419b683b", "bbfba5a78e", "471e28061e", "6da4cb711b", "1889fc31d8",
  "84f3b51ca8", "15f6028599", "a99da89986", "083bd23e29", "f3bcb23e59", "7dd02977de", "9ac61b053f",
  "a957616e13",
]
wrong: [
  "c711f83976", "5788907f64", "e82279b7e0", "645f3aaec7", "63da821d76", "5aa3d6ab2d", "c02b6cc418",
  "56126811c1", "a617a0d70a", "6aa8bcafcc", "b4401c54e4", "d3f6fdded9", "c5c741450f",
  "efd4b0e2e1", "bf643f01aa",
]
