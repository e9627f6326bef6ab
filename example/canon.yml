# The author's word on the example's bible. The cache beside mkdocs.yml is as the model left it.
version: 1

names:
  Dagny Orr:
    aliases: [the doctor]
    summary: The only doctor in Skerrow, who has crossed the ice on foot to fetch medicine.
    public: yes
  Ilse Brandt:
    aliases: [the reeve]
  Lake Vesper:
    aliases: [the lake]
  Widow's Reach:
    kind: place
  medicine chest:
    kind: thing

reject:
  - the flood
  - twelve horses were out
  - The lead sledge tips

correct:
  - fact: The Narrows are two miles out
    to: The Narrows lie two miles out, where the river runs under the lake.

add:
  - fact: No sledge may cross Lake Vesper until a warden has signed the Ice Book.
    type: rule
    quote: no sledge may cross Lake Vesper until a warden has signed the Ice Book
