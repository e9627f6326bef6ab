- name: two names in alternative text
  files:
    story.twee: |
      :: StoryData
      {"format":"SugarCube","format-version":"2.37.3","start":"Start"}

      :: Start
      Nadia waves from the pier. "Hello," Nadia says. Tamsin sits on the wall. "Morning," Tamsin says.
      [[Ask Nadia along|Car][$who to 1]]
      [[Ask Tamsin along|Car][$who to 2]]

      :: Car
      You hand <<if $who is 1>> Nadia <<else>> Tamsin <</if>> the map.
  right: Two people. Text from two arms of a condition never makes one name.
  names: [Nadia, Tamsin]
- name: titles, nicknames and namesakes
  files:
    novel.txt: |
      Chapter 1

      Mr. Ashby came to the ball late. "I never dance," said Mr. Ashby. Ashby stood by the fire. "Nor shall I," said Ashby.
      His letter was signed Marlow Ashby. His cousin, Colonel Marlow, laughed at him. "He is a bear," said Colonel Marlow.
      Miss Ashby, his sister, played the harp. "Hush," said Miss Ashby.

      Chapter 2

      Mrs. Tennant had three daughters, Margaret, Ruth and Jane. "Sit up, Maggie," said Mrs. Tennant to Margaret.
      "I am sitting up," said Margaret. "So she is," said Ruth. Ruth went back to her book. "Pride is a fault," said Ruth.
      "Maggie, you are a trial," said Jane. Jane sighed. "Come, Maggie," said Jane.
      In the village they heard that an heiress, Ruth Kemp, had come. Miss Kemp had freckles.
      The wedding was fixed for the end of June, as Jane wished.
  right: A surname is its Mr.; a cousin and a stranger are other people; June is a month.
  same:
  - [Mr. Ashby, Ashby]
  - [Margaret, Maggie]
  apart:
  - [Colonel Marlow, Marlow Ashby]
  - [Ruth, Ruth Kemp]
  - [Miss Ashby, Mr. Ashby]
  absent: [name-typo]
- name: a wife called by her husband's name
  files:
    novel.txt: |
      Lowell Finch came in. "Good evening," said Lowell. Mrs. Lowell Finch put down her sewing. "You are late," said Mrs. Finch. Finch shrugged. "The train was slow," said Finch.
  right: Two people.
  same:
  - [Lowell Finch, Finch]
  apart:
  - [Lowell Finch, Mrs. Lowell Finch]
- name: a person who is written to
  files:
    novel.txt: |
      Chapter 1

      He wrote to Rosalind every week, and had a letter from Rosalind every month. He was devoted to Rosalind, his sister.
      She was fifteen. There was no pride in Rosalind.
  right: Rosalind is a character.
  kinds: {Rosalind: character}
- name: speakers in ink's tags
  files:
    story.ink: |
      -> quay
      === quay ===
      # NELL
      "Who left this crate here?"
      # FOREMAN
      "Not me, miss."
      "Then I shall open it." # NELL
      "I wouldn't." # FOREMAN
      -> END
  right: Two lines each.
  lines: {Nell: 2, Foreman: 2}
- name: a speaker's widget
  files:
    story.twee: |
      :: StoryData
      {"format":"SugarCube","format-version":"2.37.3","start":"Start"}

      :: Widgets [widget]
      <<widget "host" container>><div class="line"><b>Mr Vane</b><br>_contents</div><</widget>>

      :: Start
      Mr Vane walks on stage.
      <<host>>Good evening, everyone.<</host>>
      <<host>>Please welcome our guest.<</host>>
      The End
  right: Both lines are his.
  lines: {Mr Vane: 2}
- name: two speakers in a paragraph
  files:
    novel.txt: |
      Chapter 1

      Nora had green eyes. Nora was nineteen years old. "Good morning," said Nora. Piers waved. "Hello, Nora," said Piers.

      Chapter 2

      Nora came down late. Her eyes were brown, and very tired. "I slept badly," said Nora.
  right: Piers is in the cast, and his line is his.
  lines: {Nora: 2, Piers: 1}
- name: a death told with any words after it
  files:
    1.md: |
      Hamish dies under the beams.
    2.md: |
      “Pass the salt,” said Hamish. Hamish smiled.
  right: He speaks after his death, as is found today for “dies in the smoke”.
  present: [conflict]
- name: dialogue after a dash
  files:
    1.md: |
      — Cast off — said Corvin. — The tide is turning.

      — Not yet — said Ysolde.
    2.md: |
      Corvin died in the water.
    3.md: |
      — Pass the salt — said Corvin.
  right: Both are characters, and Corvin speaks after his death.
  kinds: {Corvin: character, Ysolde: character}
  present: [conflict]
- name: a surname of several words
  files:
    novel.txt: |
      Chapter 1

      “Cast off,” said Pieter van der Molen. Van der Molen spat. “No,” said Ysolde. “Go,” said van der Molen.
  right: The surname is part of his name.
  names: [Pieter van der Molen, Ysolde]
- name: a title or a group with “of” in its name
  files:
    novel.txt: |
      Chapter 1

      “Come,” said the Warden of Low Water. Corvin followed. “Stay,” said the Warden of High Water. “Which of you?” said Corvin. Then the Sisters of Ash rode in. The Sisters of Ash halted.
  right: The wardens are two people, and nobody is called Ash.
  kinds: {Warden of Low Water: character, Warden of High Water: character}
  apart:
  - [Warden of Low Water, Warden of High Water]
  no_names: [Ash]
- name: two names that once stand together
  files:
    novel.txt: |
      Chapter 1

      “Cast off,” said Corvin. “Not yet,” said Ysolde. Corvin frowned. Ysolde laughed.

      But when he called Ysolde Corvin always whispered.

      “Now,” said Corvin. “Now,” said Ysolde.
  right: Two people.
  names: [Corvin, Ysolde]
- name: an elder brother has the bare surname
  files:
    novel.txt: |
      "My brother is late," said Mr. Vane. "I am sorry, brother," said Mr. John Vane. Mr. Vane nodded to Mr. John Vane.
  right: 'Two people: they speak to each other.'
  apart:
  - [Mr. Vane, Mr. John Vane]
- name: a month beside a name
  files:
    novel.txt: |
      "We marry in June," said Jane. Jane smiled. Jane sat. Jane stood. Jane left. She had been to Rome, and then to the Home for Sailors.
  right: Real words and places are no misspellings.
  absent: [name-typo]
- name: a joke on a name
  files:
    novel.txt: |
      Hester Brill came in. "Good day," said Hester. Hester sat. "Nobody shall be Hester Brill-ing me," said Hester. Hester rose.
  right: Her page has her plain name.
  names: [Hester Brill]
